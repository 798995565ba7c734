package dev.statekit.harness;

import dev.statekit.harness.AwkwardFunction.Tally;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.apache.spark.sql.Encoder;
import org.apache.spark.sql.Encoders;
import org.apache.spark.sql.streaming.ExpiredTimerInfo;
import org.apache.spark.sql.streaming.ListState;
import org.apache.spark.sql.streaming.MapState;
import org.apache.spark.sql.streaming.OutputMode;
import org.apache.spark.sql.streaming.StatefulProcessorWithInitialState;
import org.apache.spark.sql.streaming.TTLConfig;
import org.apache.spark.sql.streaming.TimeMode;
import org.apache.spark.sql.streaming.TimerValues;
import org.apache.spark.sql.streaming.ValueState;
import scala.collection.Iterator;
import scala.jdk.javaapi.CollectionConverters;

/** Does to its variables and timers whatever its events say, right or wrong, and reports all that it can see. */
final class AwkwardProcessor extends StatefulProcessorWithInitialState<String, Ping, String, Long> {
    private static final long SPAN = AwkwardFunction.SPAN;
    private static final Encoder<Tally> TALLY = Encoders.bean(Tally.class);

    private final boolean withTtl;
    private transient TimeMode mode;
    private transient ValueState<Tally> value;
    private transient ListState<String> list;
    private transient MapState<Integer, String> map;

    AwkwardProcessor(boolean withTtl) {
        this.withTtl = withTtl;
    }

    @Override
    public void init(OutputMode outputMode, TimeMode timeMode) {
        mode = timeMode;
        TTLConfig ttl = withTtl ? new TTLConfig(Duration.ofMillis(SPAN)) : TTLConfig.NONE();
        value = getHandle().getValueState("value", TALLY, ttl);
        list = getHandle().getListState("list", Encoders.STRING(), ttl);
        map = getHandle().getMapState("map", Encoders.INT(), Encoders.STRING(), ttl);
    }

    @Override
    public void handleInitialState(String key, Long initial, TimerValues time) {
        value.update(Tally.of(initial));
        act((int) (initial % 100), "initial", now(time), time);
    }

    @Override
    public Iterator<String> handleInputRows(String key, Iterator<Ping> arrivals, TimerValues time) {
        List<Ping> pings = all(arrivals);
        pings.sort(Comparator.comparing(Ping::getId));
        // Lazy, so state changes only as the rows are drained.
        return CollectionConverters.asScala(pings.stream()
                .map(ping -> {
                    long at = mode.equals(TimeMode.EventTime()) ? ping.millis() : now(time);
                    act(ping.getAction(), ping.getId(), at, time);
                    return key + " " + ping + view(time);
                })
                .iterator());
    }

    @Override
    public Iterator<String> handleExpiredTimer(String key, TimerValues time, ExpiredTimerInfo timer) {
        long at = timer.getExpiryTimeInMs();
        String before = key + " timer " + at + view(time);
        act(Math.floorMod(before.hashCode(), 2520), "timer", at, time);
        return CollectionConverters.asScala(Stream.of(before).iterator());
    }

    private void act(int action, String id, long at, TimerValues time) {
        int slot = action / 14 % 2;
        switch (action % 14) {
            case 0, 1 -> value.update(Tally.of(action));
            case 2 -> value.clear();
            case 3 -> {
                if (value.exists()) {
                    value.get().setCount(-1);
                }
            }
            case 4, 5 -> list.appendValue(id);
            case 6 -> list.put(new String[] {id, "put"});
            case 7 -> list.clear();
            case 8 -> {
                Iterator<String> old = list.get();
                list.appendList(new String[] {id});
                map.updateValue(9, "saw " + old.size());
            }
            case 9, 10 -> map.updateValue(slot, id);
            case 11 -> map.removeKey(slot);
            case 12 -> map.clear();
            default -> all(map.keys()).stream().sorted().limit(1).forEach(map::removeKey);
        }
        if (!mode.equals(TimeMode.None())) {
            switch (action / 28 % 9) {
                case 0, 1 -> getHandle().registerTimer(at + SPAN);
                case 2 -> getHandle().registerTimer(at);
                case 3 -> getHandle().registerTimer(now(time) - 1);
                case 4 ->
                    all(getHandle().listTimers()).forEach(timer -> getHandle().deleteTimer((Long) timer));
                case 5 -> getHandle().deleteTimer(at + SPAN);
                default -> {}
            }
        }
    }

    private long now(TimerValues time) {
        return mode.equals(TimeMode.EventTime()) ? time.getCurrentWatermarkInMs() : time.getCurrentProcessingTimeInMs();
    }

    private String view(TimerValues time) {
        return " value " + (value.exists() ? value.get().getCount() : value.get())
                + " list " + list.exists() + all(list.get())
                + " map " + map.exists() + sorted(map.iterator()) + sorted(map.values()) + map.containsKey(0)
                + map.getValue(1)
                + " timers "
                + (mode.equals(TimeMode.None()) ? "" : sorted(getHandle().listTimers()))
                + " clock " + time.getCurrentProcessingTimeInMs() + " watermark " + time.getCurrentWatermarkInMs()
                + " batch " + getHandle().getQueryInfo().getBatchId();
    }

    private static List<String> sorted(Iterator<?> items) {
        return all(items).stream().map(String::valueOf).sorted().toList();
    }

    private static <T> List<T> all(Iterator<T> items) {
        List<T> all = new ArrayList<>();
        CollectionConverters.asJava(items).forEachRemaining(all::add);
        return all;
    }
}
