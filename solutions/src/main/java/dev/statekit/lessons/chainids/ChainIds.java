package dev.statekit.lessons.chainids;

import dev.statekit.specs.chainids.ChainIdsLesson;
import dev.statekit.specs.chainids.OrderRow;
import dev.statekit.specs.chainids.ShopEvent;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import org.apache.spark.api.java.function.FlatMapGroupsWithStateFunction;
import org.apache.spark.api.java.function.MapFunction;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Encoder;
import org.apache.spark.sql.Encoders;
import org.apache.spark.sql.streaming.GroupState;
import org.apache.spark.sql.streaming.GroupStateTimeout;
import org.apache.spark.sql.streaming.OutputMode;

/** Gives each event of an order its chain's ID and a running count, as soon as it arrives. */
public final class ChainIds implements ChainIdsLesson<ChainIds.Chain> {

    private static String orderOf(ShopEvent event) {
        String reference = event.getReference();
        return switch (event.getType()) {
            case ORDER -> reference.substring("order-".length());
            case PAYMENT -> reference.split("/", -1)[1];
            case SHIPMENT -> reference.split("@", -1)[0];
        };
    }

    private static Iterator<OrderRow> number(String order, Iterator<ShopEvent> arrivals, GroupState<Chain> state) {
        // Spark hands over a key's rows in any order, and in another on a replay.
        List<ShopEvent> events = new ArrayList<>();
        arrivals.forEachRemaining(events::add);
        events.sort(Comparator.comparing(ShopEvent::getAt).thenComparing(ShopEvent::getId));

        Chain chain = state.exists() ? state.get() : new Chain();
        List<OrderRow> rows = new ArrayList<>();
        for (ShopEvent event : events) {
            if (chain.getCount() == 0) {
                // Made from the data, so that a replay makes the same ID.
                chain.setId(event.getId() + "/" + order);
            }
            chain.setCount(chain.getCount() + 1);
            rows.add(new OrderRow(order, event.getId(), chain.getId(), chain.getCount()));
            if (event.getType() == ShopEvent.Type.SHIPMENT) {
                chain = new Chain();
            }
        }

        if (chain.getCount() == 0) {
            state.remove();
        } else {
            state.update(chain);
        }
        return rows.iterator();
    }

    @Override
    public MapFunction<ShopEvent, String> orderNumber() {
        return ChainIds::orderOf;
    }

    @Override
    public FlatMapGroupsWithStateFunction<String, ShopEvent, Chain, OrderRow> function() {
        return ChainIds::number;
    }

    @Override
    public Encoder<Chain> stateEncoder() {
        return Encoders.bean(Chain.class);
    }

    @Override
    public Dataset<OrderRow> chain(Dataset<ShopEvent> events) {
        return events.groupByKey(orderNumber(), Encoders.STRING())
                .flatMapGroupsWithState(
                        function(),
                        OutputMode.Append(),
                        stateEncoder(),
                        Encoders.bean(OrderRow.class),
                        GroupStateTimeout.NoTimeout());
    }

    /** An order's open chain. Spark stores only what has both a getter and a setter. */
    public static final class Chain {
        private String id = "";
        private long count;

        public String getId() {
            return id;
        }

        public void setId(String id) {
            this.id = id;
        }

        public long getCount() {
            return count;
        }

        public void setCount(long count) {
            this.count = count;
        }
    }
}
