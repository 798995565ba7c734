package dev.statekit.specs.course;

import dev.statekit.specs.chainids.ChainIdChecks;
import dev.statekit.specs.check.LessonChecks;
import dev.statekit.specs.checkpointrecovery.CheckpointRecoveryChecks;
import dev.statekit.specs.expiringtotals.ExpiringTotalChecks;
import dev.statekit.specs.gaplesssequence.SequenceChecks;
import dev.statekit.specs.idletimeouts.IdleTimeoutChecks;
import dev.statekit.specs.kafkapipeline.PipelineChecks;
import dev.statekit.specs.loginsessions.LoginSessionChecks;
import dev.statekit.specs.mergingchains.MergingChecks;
import dev.statekit.specs.orderedchains.OrderedChainChecks;
import dev.statekit.specs.runningtotals.RunningTotalChecks;
import dev.statekit.specs.sequencecounters.CounterChecks;
import dev.statekit.specs.timers.TimerChecks;
import dev.statekit.specs.wordcounts.WordCountChecks;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/** Every lesson. A new one takes a line here and a line in {@code exercises/pom.xml}. */
public final class Course {
    private Course() {}

    public static List<Lesson> lessons() {
        List<Class<? extends LessonChecks>> types = new ArrayList<>();
        types.add(WordCountChecks.class);
        types.add(RunningTotalChecks.class);
        types.add(ExpiringTotalChecks.class);
        types.add(CheckpointRecoveryChecks.class);
        types.add(LoginSessionChecks.class);
        types.add(ChainIdChecks.class);
        types.add(IdleTimeoutChecks.class);
        types.add(OrderedChainChecks.class);
        types.add(TimerChecks.class);
        types.add(CounterChecks.class);
        types.add(SequenceChecks.class);
        types.add(MergingChecks.class);
        types.add(PipelineChecks.class);
        return types.stream()
                .map(Lesson::of)
                .sorted(Comparator.comparing(Lesson::folder))
                .toList();
    }

    /** By number, with or without its leading zero, or by folder. */
    public static Optional<Lesson> find(String name) {
        return lessons().stream()
                .filter(lesson -> lesson.number().equals(name)
                        || lesson.number().equals("0" + name)
                        || name.matches("(.*[/\\\\])?" + lesson.folder() + "[/\\\\]?"))
                .findFirst();
    }
}
