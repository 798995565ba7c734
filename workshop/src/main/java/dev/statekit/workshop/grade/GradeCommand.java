package dev.statekit.workshop.grade;

import dev.statekit.jobs.cli.BadInput;
import dev.statekit.specs.check.Lesson;
import dev.statekit.specs.course.Course;
import dev.statekit.workshop.command.KitCommand;
import dev.statekit.workshop.report.Graded;
import dev.statekit.workshop.report.Reports;
import dev.statekit.workshop.worker.Launcher;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code kit grade}. */
@Command(name = "grade", description = "Grades checkouts or zips with this copy's own checks.")
public final class GradeCommand extends KitCommand {
    @Parameters(arity = "1..*", paramLabel = "SUBMISSION", description = "A learner's checkout, or a zip of it.")
    List<Path> paths = new ArrayList<>();

    @Option(
            names = "--out",
            required = true,
            paramLabel = "DIR",
            description = "Where the reports go. A second run resumes.")
    Path folder = Path.of("");

    @Option(names = "--only", split = ",", paramLabel = "NN", description = "The lessons to grade; by default all.")
    List<String> only = new ArrayList<>();

    @Option(
            names = "--jobs",
            paramLabel = "N",
            description = "Submissions at a time, at up to 2 GB each. Default: ${DEFAULT-VALUE}.")
    int jobs = 1;

    @Option(
            names = "--seed",
            paramLabel = "N",
            description = "By default the one in DIR/seed.txt, or a new secret one.")
    @Nullable
    Long seed;

    @Option(
            names = "--time-scale",
            paramLabel = "X",
            description = "Multiplies the time limits. Default: ${DEFAULT-VALUE}.")
    double timeScale = 1;

    @Option(
            names = "--no-sandbox",
            description = "For trusted code, or a platform that gives each submission a container.")
    boolean noSandbox;

    @Override
    public Integer call() throws IOException, InterruptedException, ExecutionException {
        if (jobs < 1 || !(timeScale > 0 && timeScale <= 1000)) {
            throw new BadInput("--jobs must be 1 or more, and --time-scale above 0 and at most 1000.");
        }
        List<Lesson> lessons = only.isEmpty()
                ? Course.lessons()
                : only.stream()
                        .map(KitCommand::lesson)
                        .distinct()
                        .sorted(Comparator.comparing(Lesson::folder))
                        .toList();
        List<Submission> submissions = submissions();
        Launcher launcher = launcher();
        requireOwnFolder();
        GradeBook book = new GradeBook(folder, seed, timeScale + " " + noSandbox);
        int atOnce = Math.min(jobs, submissions.size());
        Grader grader = new Grader(
                workspace(), lessons, launcher, Speed.workers(atOnce), Speed.limits(atOnce, timeScale), book);
        Reports reports = new Reports(folder, System.getenv());
        ProgressBar bar = new ProgressBar(err(), submissions.size() * lessons.size());
        List<Graded> all = Grader.inParallel(jobs, submissions, submission -> {
            Graded graded = grader.grade(submission, bar::step);
            reports.ofSubmission(graded);
            bar.note(graded.name() + ": " + graded.total());
            return graded.brief();
        });
        reports.ofClass(all, book.seed());
        out().println("Graded " + all.size() + ". See " + folder.resolve(Reports.INDEX) + " and " + Reports.GRADES
                + ".");
        if (all.stream().allMatch(Graded::hasScore)) {
            return DONE;
        }
        err().println(
                        "kit: The grader failed on some lessons; their reports say why. Run the same command to try those again.");
        return FAULT;
    }

    /** Each gets a folder of its name, on a file system that may ignore case. */
    private List<Submission> submissions() {
        Map<String, String> taken = new HashMap<>();
        List.of(Reports.GRADES, Reports.INDEX, GradeBook.SEED).forEach(name -> taken.put(name, "a report"));
        List<Submission> submissions =
                paths.stream().map(Submission::of).distinct().toList();
        for (Submission submission : submissions) {
            String other = submission.name().startsWith(".")
                    ? "a hidden file"
                    : taken.putIfAbsent(
                            submission.name().toLowerCase(Locale.ROOT),
                            submission.path().toString());
            if (other != null) {
                throw new BadInput(submission.path() + " has the name of " + other + ". Rename it.");
            }
        }
        return submissions;
    }

    private Launcher launcher() {
        if (noSandbox) {
            return scratch -> Launcher.forGrading(workspace(), scratch);
        }
        Sandbox.problem().ifPresent(problem -> {
            throw new BadInput(
                    "Submissions are graded in a sandbox, but " + problem + ". Install Debian's or your system's"
                            + " bubblewrap. For code that you trust, or in a throw-away container, give --no-sandbox.");
        });
        return new Sandbox(workspace());
    }

    /** Reports must not land among the submissions, or on files that an earlier grading did not write. */
    private void requireOwnFolder() {
        String[] contents = folder.toFile().list();
        if (Files.exists(folder)
                && (contents == null || (contents.length > 0 && Files.notExists(folder.resolve(".grades"))))) {
            throw new BadInput("--out " + folder + " must be new, empty, or the folder of an earlier `kit grade`.");
        }
    }
}
