package dev.statekit.specs.chainids;

import org.apache.spark.api.java.function.FlatMapGroupsWithStateFunction;
import org.apache.spark.api.java.function.MapFunction;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Encoder;

/**
 * What an answer to lesson 06 supplies.
 *
 * @param <S> the state, which is the learner's choice
 */
public interface ChainIdsLesson<S> {

    /** Finds the order number in an event of any type. */
    MapFunction<ShopEvent, String> orderNumber();

    FlatMapGroupsWithStateFunction<String, ShopEvent, S, OrderRow> function();

    Encoder<S> stateEncoder();

    /** The three above as a streaming query, for an append-mode sink. */
    Dataset<OrderRow> chain(Dataset<ShopEvent> events);
}
