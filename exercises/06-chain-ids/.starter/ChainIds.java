package dev.statekit.lessons.chainids;

import dev.statekit.specs.NotStarted;
import dev.statekit.specs.chainids.ChainIdsLesson;
import dev.statekit.specs.chainids.OrderRow;
import dev.statekit.specs.chainids.ShopEvent;
import org.apache.spark.api.java.function.FlatMapGroupsWithStateFunction;
import org.apache.spark.api.java.function.MapFunction;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Encoder;
import org.apache.spark.sql.Encoders;
import org.apache.spark.sql.streaming.GroupStateTimeout;
import org.apache.spark.sql.streaming.OutputMode;

/** Gives each event of an order its chain's ID and a running count, as soon as it arrives. */
public final class ChainIds implements ChainIdsLesson<ChainIds.Chain> {

    @Override
    public MapFunction<ShopEvent, String> orderNumber() {
        return event -> {
            // TODO 1: return the order number in the event's reference. ShopEvent.Type shows the three forms.
            throw new NotStarted();
        };
    }

    @Override
    public FlatMapGroupsWithStateFunction<String, ShopEvent, Chain, OrderRow> function() {
        return (order, events, state) -> {
            // TODO 2: return one OrderRow for each event, and keep the open chain in the state.
            throw new NotStarted();
        };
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

    /** The state, which is yours to change. Spark stores only what has both a getter and a setter. */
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
