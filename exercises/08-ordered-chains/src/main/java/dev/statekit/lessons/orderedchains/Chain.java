package dev.statekit.lessons.orderedchains;

import dev.statekit.specs.chains.Event;
import java.time.Instant;
import java.util.List;

/** One key's state. These fields are enough, but the class is yours to change. */
public final class Chain {
    private String id = "";
    private long length;
    private Instant lastTime = Instant.EPOCH;
    private List<Event> waiting = List.of();

    public String getId() {
        return id;
    }

    public void setId(String id) {
        this.id = id;
    }

    /** How many events the chain has released; 0 before the first. */
    public long getLength() {
        return length;
    }

    public void setLength(long length) {
        this.length = length;
    }

    /** The time of the latest released event. */
    public Instant getLastTime() {
        return lastTime;
    }

    public void setLastTime(Instant lastTime) {
        this.lastTime = lastTime;
    }

    public List<Event> getWaiting() {
        return waiting;
    }

    public void setWaiting(List<Event> waiting) {
        this.waiting = waiting;
    }
}
