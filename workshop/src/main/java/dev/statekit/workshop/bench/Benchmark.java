package dev.statekit.workshop.bench;

import java.util.List;

/** Measures something beside its baseline. Register it in {@link BenchCommand}. */
interface Benchmark {

    /** What {@code kit bench} takes to run this one alone. */
    String name();

    List<Comparison> run(Bench bench) throws Exception;
}
