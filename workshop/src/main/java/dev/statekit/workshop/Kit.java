package dev.statekit.workshop;

import dev.statekit.harness.internals.report.Blame;
import dev.statekit.harness.local.SparkLog;
import dev.statekit.jobs.cli.BadInput;
import dev.statekit.jobs.cli.Parser;
import dev.statekit.specs.check.Workspace;
import dev.statekit.workshop.command.KitCommand;
import dev.statekit.workshop.doctor.DoctorCommand;
import dev.statekit.workshop.grade.BundleCommand;
import dev.statekit.workshop.grade.GradeCommand;
import dev.statekit.workshop.handout.HandoutCommand;
import dev.statekit.workshop.learn.CheckCommand;
import dev.statekit.workshop.learn.HintCommand;
import dev.statekit.workshop.learn.ListCommand;
import dev.statekit.workshop.learn.LookUps;
import dev.statekit.workshop.learn.MistakesCommand;
import dev.statekit.workshop.learn.ResetCommand;
import dev.statekit.workshop.learn.SolveCommand;
import dev.statekit.workshop.learn.WatchCommand;
import dev.statekit.workshop.run.JarCommand;
import dev.statekit.workshop.run.RunCommand;
import java.io.PrintWriter;
import java.nio.charset.StandardCharsets;
import java.util.List;
import org.slf4j.LoggerFactory;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.ScopeType;

/** The entry point of {@code kit}. */
@Command(
        name = "kit",
        description = "A course in stateful Spark streaming that grades itself.",
        subcommands = {
            ListCommand.class,
            CheckCommand.class,
            WatchCommand.class,
            HintCommand.class,
            MistakesCommand.class,
            SolveCommand.class,
            ResetCommand.class,
            RunCommand.class,
            GradeCommand.class,
            BundleCommand.class,
            JarCommand.class,
            DoctorCommand.class,
            HandoutCommand.class,
            BenchCommand.class,
        })
public final class Kit {
    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            scope = ScopeType.INHERIT,
            description = "Shows this help.")
    boolean help;

    private Kit() {}

    public static void main(String[] arguments) {
        Workspace workspace = Workspace.ofThisJvm();
        System.getProperties()
                .putIfAbsent(
                        "statekit.log", workspace.store().resolve("spark.log").toString());
        if (LookUps.answer(workspace, List.of(arguments), new PrintWriter(System.out, true, StandardCharsets.UTF_8))) {
            return;
        }
        // Spark leaves threads behind that would keep the JVM alive.
        System.exit(commandLine(workspace).execute(arguments));
    }

    public static CommandLine commandLine(Workspace workspace) {
        return Parser.of(new Kit())
                .setExecutionStrategy(parsed -> {
                    for (CommandLine line : parsed.asCommandLineList()) {
                        if (line.getCommand() instanceof KitCommand command) {
                            command.give(new KitCommand.Surroundings(workspace, line.getOut(), line.getErr()));
                        }
                    }
                    return new CommandLine.RunLast().execute(parsed);
                })
                .setExecutionExceptionHandler((error, command, parsed) -> explain(error, command));
    }

    private static int explain(Exception error, CommandLine command) {
        if (error instanceof BadInput) {
            command.getErr().println("kit: " + error.getMessage());
            return KitCommand.BAD_INPUT;
        }
        SparkLog.sendToFile();
        LoggerFactory.getLogger(Kit.class)
                .error("{} failed", command.getCommandSpec().qualifiedName(), error);
        command.getErr().println("kit: " + Blame.explain(error) + "\nThe details are in " + SparkLog.file());
        return KitCommand.FAULT;
    }
}
