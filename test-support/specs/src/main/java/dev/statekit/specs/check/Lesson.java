package dev.statekit.specs.check;

import java.util.Arrays;
import java.util.List;

/** A lesson, as its class of checks declares it. */
public record Lesson(String folder, String title, int minutes, String answerClass, Class<? extends LessonChecks> type) {
    /** Where a module keeps its sources. Everything below it in an exercise is the learner's. */
    public static final String SOURCES = "src/main/java";

    /** Takes a class of checks, or a test that extends one. */
    public static Lesson of(Class<? extends LessonChecks> type) {
        About about = type.getAnnotation(About.class);
        return about == null
                ? of(type.getSuperclass().asSubclass(LessonChecks.class))
                : new Lesson(about.folder(), about.title(), about.minutes(), about.answer(), type);
    }

    public String number() {
        return folder.substring(0, folder.indexOf('-'));
    }

    /** The answer's package, as folders. */
    public String packagePath() {
        return answerClass.substring(0, answerClass.lastIndexOf('.')).replace('.', '/');
    }

    public List<GradedCheck> checks() {
        return Arrays.stream(type.getMethods())
                .filter(method -> method.isAnnotationPresent(Check.class))
                .map(GradedCheck::of)
                .sorted(GradedCheck.RUNNING_ORDER)
                .toList();
    }

    public int points() {
        return checks().stream().mapToInt(GradedCheck::points).sum();
    }

    public Object answerOf(ClassLoader loader) throws ReflectiveOperationException {
        return Class.forName(answerClass, true, loader).getConstructor().newInstance();
    }

    public LessonChecks checksOf(ClassLoader loader) throws ReflectiveOperationException {
        return type.cast(type.getConstructors()[0].newInstance(answerOf(loader)));
    }
}
