package dev.statekit.harness;

import dev.statekit.harness.job.Timeouts;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.stream.Stream;
import org.apache.spark.api.java.function.FlatMapGroupsWithStateFunction;
import org.apache.spark.sql.streaming.GroupState;

/** Does to its state whatever its events say, right or wrong, and reports all that it can see. */
record AwkwardFunction(Timeouts mode, boolean hasWatermark)
        implements FlatMapGroupsWithStateFunction<String, Ping, AwkwardFunction.Tally, String> {
    static final long SPAN = 4000;

    public static class Tally {
        private long count;
        private List<String> ids = new ArrayList<>();

        static Tally of(long count) {
            Tally tally = new Tally();
            tally.count = count;
            return tally;
        }

        public long getCount() {
            return count;
        }

        public void setCount(long count) {
            this.count = count;
        }

        public List<String> getIds() {
            return ids;
        }

        public void setIds(List<String> ids) {
            this.ids = ids;
        }
    }

    @Override
    public Iterator<String> call(String key, Iterator<Ping> arrivals, GroupState<Tally> state) {
        List<Ping> pings = new ArrayList<>();
        arrivals.forEachRemaining(pings::add);
        pings.sort(Comparator.comparing(Ping::getId));
        Tally tally = state.exists() ? state.get() : new Tally();
        String row = key + " " + pings + " had " + (state.exists() ? tally.count + "" + tally.ids : "nothing")
                + " timedOut " + state.hasTimedOut() + " clock " + state.getCurrentProcessingTimeMs()
                + (hasWatermark ? " watermark " + state.getCurrentWatermarkMs() : "");
        // Changed in place, so only a call that saves state may keep this.
        tally.count += 1 + pings.size();
        pings.stream().limit(1).forEach(ping -> tally.ids.add(ping.getId()));
        int action = pings.isEmpty() ? (int) tally.count : pings.get(0).getAction();
        long time = pings.isEmpty() ? 0 : pings.get(0).millis();
        if (action % 7 == 0) {
            // State changes only as the rows are drained.
            return Stream.of(row, key + " lazily")
                    .map(each -> each.equals(row) ? each : each + act(action / 7, time, tally, state))
                    .iterator();
        }
        act(action, time, tally, state);
        return List.of(row).iterator();
    }

    private int act(int action, long time, Tally tally, GroupState<Tally> state) {
        switch (action % 5) {
            case 0 -> state.remove();
            case 1 -> {}
            case 2 -> {
                state.remove();
                state.update(tally);
            }
            default -> state.update(tally);
        }
        if (action % 4 != 0 && mode == Timeouts.EVENT_TIME) {
            state.setTimeoutTimestamp(Math.max(Math.max(1, state.getCurrentWatermarkMs()), time + action % 2 * SPAN));
        } else if (action % 4 != 0 && mode == Timeouts.PROCESSING_TIME) {
            state.setTimeoutDuration(action % 3 == 0 ? 1 : SPAN);
        }
        return action;
    }
}
