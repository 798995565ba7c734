package dev.statekit.specs.kafkapipeline;

import dev.statekit.kafka.Message;
import dev.statekit.specs.chains.Event;
import java.util.List;

/** A record to send, and what a pipeline should make of it. */
public sealed interface Delivery {
    Message message();

    record Good(Message message, Event event) implements Delivery {}

    /** Any one of the reasons is right. */
    record Bad(Message message, List<String> reasons) implements Delivery {}
}
