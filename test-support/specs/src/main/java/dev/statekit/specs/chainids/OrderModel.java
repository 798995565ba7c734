package dev.statekit.specs.chainids;

import dev.statekit.harness.generate.Draft;
import dev.statekit.harness.report.Violation;
import dev.statekit.harness.rules.Rules;
import dev.statekit.harness.trace.BatchTrace;
import dev.statekit.harness.trace.Trace;
import dev.statekit.specs.chains.ChainIdLedger;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;

/** The right result of lesson 06, batch by batch. It names each chain by its first event. */
final class OrderModel {
    private static final Pattern REFERENCE = Pattern.compile("^(?:([^@]*)@.*|order-(.*)|pay/(.*)/.*)$");
    private final Map<String, OrderRow> open = new HashMap<>();

    private OrderModel() {}

    static ShopEvent event(Draft draft) {
        ShopEvent.Type type = draft.pick(
                ShopEvent.Type.ORDER, ShopEvent.Type.PAYMENT, ShopEvent.Type.SHIPMENT, ShopEvent.Type.PAYMENT);
        return event(draft.id(), type, draft.key(), draft.time(), 1 + draft.roll() % 12);
    }

    static ShopEvent event(String id, ShopEvent.Type type, String order, Instant at, int part) {
        String reference = switch (type) {
            case ORDER -> "order-" + order;
            case PAYMENT -> "pay/" + order + "/" + part;
            case SHIPMENT -> order + "@dock-" + part;
        };
        return new ShopEvent(id, type, reference, at);
    }

    /** Unlike the reference answer on purpose: learners get this file, and two ways of doing it check each other. */
    static String orderOf(ShopEvent event) {
        return REFERENCE.matcher(event.getReference()).replaceFirst("$1$2$3");
    }

    static void requireRows(Trace<ShopEvent, OrderRow> trace) {
        OrderModel model = new OrderModel();
        ChainIdLedger ledger = new ChainIdLedger(trace);
        for (BatchTrace<ShopEvent, OrderRow> batch : trace.committed()) {
            List<OrderRow> expected = model.next(batch);
            Map<String, OrderRow> byEvent = new HashMap<>();
            expected.forEach(row -> byEvent.put(row.getEventId(), row));
            for (OrderRow row : batch.output()) {
                String order = byEvent.getOrDefault(row.getEventId(), row).getOrder();
                if (!Objects.equals(order, row.getOrder())) {
                    throw Violation.of("The key is the order number, exactly.", trace)
                            .at(batch)
                            .because(row.getEventId() + " is of order \"" + order + "\", and its row says \""
                                    + row.getOrder() + "\".");
                }
            }
            Rules.requireRows(
                    "Each event gives one row at once, counted along its order's chain by time, then ID.",
                    trace,
                    batch,
                    withoutIds(expected),
                    withoutIds(batch.output()));
            for (OrderRow row : batch.output()) {
                ledger.enter(
                        batch,
                        row,
                        Objects.requireNonNull(byEvent.get(row.getEventId())).getChainId(),
                        row.getChainId());
            }
        }
    }

    static void requireNoStateOnceClosed(Trace<ShopEvent, OrderRow> trace) {
        OrderModel model = new OrderModel();
        for (BatchTrace<ShopEvent, OrderRow> batch : trace.committed()) {
            model.next(batch);
            for (Object order : batch.state().keySet()) {
                if (!model.open.containsKey(order.toString())) {
                    throw Violation.of("A closed chain leaves state.", trace)
                            .at(batch)
                            .because("Order " + order + " has no open chain, but it still has state.");
                }
            }
            if (model.open.isEmpty() && !batch.state().entries().isEmpty()) {
                throw Violation.of("A closed chain leaves state.", trace)
                        .at(batch)
                        .because("No order has an open chain, but "
                                + batch.state().entries().get(0).operator() + " still holds state.");
            }
        }
    }

    private List<OrderRow> next(BatchTrace<ShopEvent, OrderRow> batch) {
        List<ShopEvent> events = new ArrayList<>(batch.input());
        events.sort(Comparator.comparing(ShopEvent::getAt).thenComparing(ShopEvent::getId));
        List<OrderRow> rows = new ArrayList<>();
        for (ShopEvent event : events) {
            String order = orderOf(event);
            OrderRow last = open.remove(order);
            OrderRow row = last == null
                    ? new OrderRow(order, event.getId(), event.getId(), 1)
                    : new OrderRow(order, event.getId(), last.getChainId(), last.getCount() + 1);
            if (event.getType() != ShopEvent.Type.SHIPMENT) {
                open.put(order, row);
            }
            rows.add(row);
        }
        return rows;
    }

    private static List<OrderRow> withoutIds(List<OrderRow> rows) {
        return rows.stream()
                .map(row -> new OrderRow(row.getOrder(), row.getEventId(), "", row.getCount()))
                .toList();
    }
}
