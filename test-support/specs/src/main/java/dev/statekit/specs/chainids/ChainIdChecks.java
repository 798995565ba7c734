package dev.statekit.specs.chainids;

import static dev.statekit.specs.chainids.ShopEvent.Type.ORDER;
import static dev.statekit.specs.chainids.ShopEvent.Type.PAYMENT;
import static dev.statekit.specs.chainids.ShopEvent.Type.SHIPMENT;

import dev.statekit.harness.generate.Scenarios;
import dev.statekit.harness.generate.Text;
import dev.statekit.harness.job.Job;
import dev.statekit.harness.rules.Rule;
import dev.statekit.harness.rules.Rules;
import dev.statekit.harness.scenario.Scenario;
import dev.statekit.harness.scenario.Times;
import dev.statekit.specs.chains.Elsewhere;
import dev.statekit.specs.chains.Event;
import dev.statekit.specs.chains.Events;
import dev.statekit.specs.chains.LookAlikes;
import dev.statekit.specs.check.About;
import dev.statekit.specs.check.Check;
import dev.statekit.specs.check.LessonChecks;
import dev.statekit.specs.text.Crowd;
import java.time.Instant;
import java.util.List;
import org.apache.commons.lang3.StringUtils;
import org.apache.spark.sql.Encoders;

/** The checks of lesson 06. Each also requires the right rows, so that an answer which does nothing earns nothing. */
@About(
        folder = "06-chain-ids",
        title = "Chain IDs with flatMapGroupsWithState",
        minutes = 45,
        answer = "dev.statekit.lessons.chainids.ChainIds")
public class ChainIdChecks extends LessonChecks {
    private static final Scenarios<ShopEvent> SCENARIOS = Scenarios.<ShopEvent>of(OrderModel::event)
            .keys(Text.WORDS)
            .ids(Text.ANY)
            .withLateRows()
            .withRestarts()
            .withReplays();
    private static final Rule<ShopEvent, OrderRow> RIGHT_ROWS = OrderModel::requireRows;
    private static final Rule<ShopEvent, OrderRow> NO_STATE_ONCE_CLOSED = OrderModel::requireNoStateOnceClosed;
    private static final Rule<ShopEvent, OrderRow> SAME_ON_REPLAY = Rules.replaysChangeNothing();
    private static final Rule<ShopEvent, OrderRow> SAME_ON_RESTART = Rules.restartsChangeNothing();
    private static final Rule<ShopEvent, OrderRow> SAME_IN_ANY_ORDER = Rules.orderWithinABatchChangesNothing();

    private final ChainIdsLesson<?> answer;

    public ChainIdChecks(ChainIdsLesson<?> answer) {
        this.answer = answer;
    }

    @Check(order = 1, points = 1)
    public void eventsOfOneOrderShareAChain() {
        example(job(answer), Scenario.of(event(1, ORDER), event(2, PAYMENT), event(3, SHIPMENT)), RIGHT_ROWS);
    }

    @Check(order = 2, points = 1)
    public void aChainGoesOnInTheNextBatch() {
        example(
                job(answer),
                Scenario.of(event(1, ORDER)).thenBatch(event(2, PAYMENT)).thenBatch(event(3, PAYMENT)),
                RIGHT_ROWS);
    }

    @Check(order = 3, points = 1)
    public void aShipmentEndsTheChain() {
        example(job(answer), Scenario.of(event(1, ORDER), event(2, SHIPMENT), event(3, ORDER)), RIGHT_ROWS);
    }

    @Check(order = 4, points = 1)
    public void eventsAreCountedByTimeThenId() {
        inMemory(job(answer), SCENARIOS.withoutBursts(), IN_MEMORY, RIGHT_ROWS);
        example(job(answer), Events.burst(Crowd.PAST_A_SHORT).map(event -> shop(event, PAYMENT)), RIGHT_ROWS);
        // An order number may look like the rest of a reference, and a time may be any that a timestamp holds.
        for (String order : List.of("order", "pay", "dock", "order7pay", "0", "9".repeat(30), "\u0667")) {
            example(
                    job(answer),
                    Scenario.of(
                            OrderModel.event("e1", SHIPMENT, order, Instant.parse("9999-12-31T00:00:00Z"), 1000),
                            OrderModel.event("e2", PAYMENT, order, Instant.EPOCH, 1000),
                            OrderModel.event("e3", ORDER, order, Instant.parse("1969-12-31T00:00:00Z"), 1000)),
                    RIGHT_ROWS);
        }
    }

    @Check(order = 5, points = 2)
    public void aReplayGivesTheSameRows() {
        forAll(SAME_ON_REPLAY);
    }

    @Check(order = 6, points = 1)
    public void orderWithinABatchChangesNothing() {
        forAll(SAME_IN_ANY_ORDER);
    }

    @Check(order = 7, points = 2)
    public void aRestartChangesNothing() {
        forAll(SAME_ON_RESTART);
        example(job(answer), Scenario.of(event(1, ORDER)), Elsewhere.givesTheSameRows());
    }

    @Check(order = 8, points = 2)
    public void aClosedChainLeavesState() {
        forAll(NO_STATE_ONCE_CLOSED);
    }

    @Check(order = 9, points = 1)
    public void differentChainsHaveDifferentIds() {
        Scenario<ShopEvent> many = LookAlikes.chains()
                .mapBatches(events -> events.stream()
                        .filter(event -> StringUtils.isAlphanumeric(event.getKey()))
                        .map(event -> shop(event, SHIPMENT))
                        .toList());
        example(
                job(answer),
                many,
                RIGHT_ROWS.and(LookAlikes.idsAreNoShortHashes(OrderRow::getOrder, OrderRow::getChainId)));
    }

    @Check(order = 10, points = 3, spark = true)
    public void everyRuleHoldsOnRealSpark() {
        Job<ShopEvent, OrderRow> job = job(answer);
        ShopEvent.Type[] types = ShopEvent.Type.values();
        Scenario<ShopEvent> crowd = Events.crowd(Crowd.PAST_A_SMALL_CAP)
                .mapBatches(events -> events.stream()
                        .filter(event -> !event.getKey().isEmpty()
                                && event.getKey().codePoints().allMatch(Character::isLetterOrDigit))
                        .map(event ->
                                shop(event, types[Math.floorMod(event.getId().hashCode(), types.length)]))
                        .toList());
        exampleThroughTheWiring(
                job,
                crowd.thenBatch(
                        OrderModel.event("future", PAYMENT, "busy", Instant.parse("9999-12-31T00:00:00Z"), 1),
                        OrderModel.event("past", PAYMENT, "busy", Instant.parse("1969-12-31T00:00:00Z"), 1)),
                RIGHT_ROWS);
        onSpark(
                job,
                SCENARIOS,
                RIGHT_ROWS
                        .and(NO_STATE_ONCE_CLOSED)
                        .and(SAME_ON_REPLAY)
                        .and(SAME_ON_RESTART)
                        .and(SAME_IN_ANY_ORDER));
    }

    private void forAll(Rule<ShopEvent, OrderRow> rule) {
        inMemory(job(answer), SCENARIOS.withoutBursts(), IN_MEMORY, rule.and(RIGHT_ROWS));
    }

    private static <S> Job<ShopEvent, OrderRow> job(ChainIdsLesson<S> answer) {
        return Job.flatMapGroups(answer.function())
                .keyedBy(answer.orderNumber())
                .outputKeyedBy(OrderRow::getOrder)
                .encodedAs(
                        Encoders.STRING(),
                        Encoders.bean(ShopEvent.class),
                        answer.stateEncoder(),
                        Encoders.bean(OrderRow.class))
                .wiredAs(answer::chain);
    }

    private static ShopEvent shop(Event event, ShopEvent.Type type) {
        return OrderModel.event(event.getId(), type, event.getKey(), event.getAt(), 1);
    }

    private static ShopEvent event(int second, ShopEvent.Type type) {
        return OrderModel.event("e" + second, type, "17", Times.second(second), second);
    }
}
