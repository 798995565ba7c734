package dev.statekit.workshop.learn;

import dev.statekit.specs.check.Lesson;
import dev.statekit.specs.check.Sources;
import dev.statekit.specs.check.Workspace;
import dev.statekit.specs.course.Course;
import java.io.UncheckedIOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/**
 * Notices edits by reading the sources again. They are small, and this works alike for every way of saving and on every
 * file system, which file-system events do not.
 */
final class Saves {
    private final Workspace workspace;
    private final List<Lesson> lessons = Course.lessons();
    private final Map<Lesson, Sources> settled = new HashMap<>();
    private final Map<Lesson, Sources> glimpsed = new HashMap<>();
    private int turn;

    Saves(Workspace workspace) {
        this.workspace = workspace;
        lessons.forEach(lesson -> settled.put(lesson, workspace.mine(lesson)));
    }

    /** Looks at the current lesson and at one other, in turn. */
    Optional<Lesson> look(Lesson current) {
        Lesson other = lessons.get(turn % lessons.size());
        if (isSaved(current)) {
            return Optional.of(current);
        }
        if (!other.equals(current) && isSaved(other)) {
            return Optional.of(other);
        }
        if (!glimpsed.containsKey(other)) {
            turn++;
        }
        return Optional.empty();
    }

    Sources sources(Lesson lesson) {
        return Objects.requireNonNull(settled.get(lesson));
    }

    /** A change counts once two looks agree, since an editor may empty, rename or replace a file on its way. */
    private boolean isSaved(Lesson lesson) {
        Sources now;
        try {
            now = workspace.mine(lesson);
        } catch (UncheckedIOException vanished) {
            return false;
        }
        Sources before = glimpsed.remove(lesson);
        if (now.equals(settled.get(lesson))) {
            return false;
        }
        (now.equals(before) ? settled : glimpsed).put(lesson, now);
        return now.equals(before);
    }
}
