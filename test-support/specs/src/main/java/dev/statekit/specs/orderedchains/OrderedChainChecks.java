package dev.statekit.specs.orderedchains;

import dev.statekit.harness.job.Job;
import dev.statekit.harness.job.StructuredJob;
import dev.statekit.specs.chains.ChainedEvent;
import dev.statekit.specs.chains.Event;
import dev.statekit.specs.check.About;
import java.time.Duration;
import org.apache.spark.sql.Encoders;

/** The checks of lesson 08: the contract of ordered chains, on {@code flatMapGroupsWithState}. */
@About(
        folder = "08-ordered-chains",
        title = "Ordered chains in event time",
        minutes = 90,
        answer = "dev.statekit.lessons.orderedchains.OrderedChains")
public class OrderedChainChecks extends OrderedChainContract {
    private final OrderedChainsLesson<?> answer;

    public OrderedChainChecks(OrderedChainsLesson<?> answer) {
        super(answer);
        this.answer = answer;
    }

    @Override
    protected StructuredJob<String, Event, ?, ChainedEvent> operator(Duration gap) {
        return operator(answer, gap);
    }

    private static <S> StructuredJob<String, Event, S, ChainedEvent> operator(
            OrderedChainsLesson<S> answer, Duration gap) {
        return Job.flatMapGroups(answer.function(gap))
                .encodedAs(
                        Encoders.STRING(),
                        Encoders.bean(Event.class),
                        answer.stateEncoder(),
                        Encoders.bean(ChainedEvent.class));
    }
}
