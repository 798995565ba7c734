package com.example;

import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.statekit.harness.generate.Scenarios;
import dev.statekit.harness.job.Job;
import dev.statekit.harness.job.StructuredJob;
import dev.statekit.harness.report.Violation;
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
import org.junit.jupiter.api.function.Executable;

/** Small jobs on sales, for the tests of the harness's verdicts. */
final class Sales {
    static final Scenarios<Sale> ANY = Scenarios.of(Sale::from);

    private Sales() {}

    static <S, O> StructuredJob<String, Sale, S, O> job(
            FlatMapGroupsWithStateFunction<String, Sale, S, O> function, Encoder<S> state, Encoder<O> rows) {
        return Job.flatMapGroups(function)
                .keyedBy(Sale::getShop)
                .encodedAs(Encoders.STRING(), Encoders.bean(Sale.class), state, rows);
    }

    static StructuredJob<String, Sale, Long, String> job(
            FlatMapGroupsWithStateFunction<String, Sale, Long, String> function) {
        return job(function, Encoders.LONG(), Encoders.STRING())
                .outputKeyedBy(row -> row.substring(0, row.lastIndexOf('=')));
    }

    /** Each shop's number of sales so far. */
    static Iterator<String> count(String shop, Iterator<Sale> sales, GroupState<Long> state) {
        long count = state.exists() ? state.get() : 0;
        for (; sales.hasNext(); sales.next()) {
            count++;
        }
        state.update(count);
        return List.of(shop + "=" + count).iterator();
    }

    static Dataset<String> counted(Dataset<Sale> sales, OutputMode mode, GroupStateTimeout timeouts) {
        return sales.groupByKey((MapFunction<Sale, String>) Sale::getShop, Encoders.STRING())
                .flatMapGroupsWithState(Sales::count, mode, Encoders.LONG(), Encoders.STRING(), timeouts);
    }

    static Dataset<String> counted(Dataset<Sale> sales) {
        return counted(sales, OutputMode.Append(), GroupStateTimeout.NoTimeout());
    }

    static Violation violationOf(Executable search) {
        return assertThrows(Violation.class, search);
    }
}
