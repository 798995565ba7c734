package dev.statekit.workshop.run;

import static java.util.stream.Collectors.joining;

import dev.statekit.harness.local.LocalSpark;
import dev.statekit.jobs.chains.ChainIdsJob;
import dev.statekit.jobs.cli.BadInput;
import dev.statekit.jobs.launch.Job;
import dev.statekit.jobs.launch.Launcher;
import dev.statekit.jobs.sequence.SequenceJob;
import dev.statekit.jobs.wordcount.WordCountJob;
import dev.statekit.local.Settings;
import dev.statekit.specs.NotStarted;
import dev.statekit.workshop.answer.CompiledAnswer;
import dev.statekit.workshop.command.KitCommand;
import java.io.IOException;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.spark.SparkConf;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.ScopeType;

/** {@code kit run}: compiles a job's answers, and runs it with settings for one machine. */
@Command(
        name = "run",
        description = "Runs a lesson's answer as a real job.",
        subcommands = {
            WordCountJob.class,
            ChainIdsJob.class,
            SequenceJob.class,
            PipelineCommand.class,
        })
public final class RunCommand extends KitCommand implements Launcher {
    @Option(
            names = "--mine",
            scope = ScopeType.INHERIT,
            description = "Runs your answer instead of the reference answer.")
    boolean mine;

    @Option(
            names = "--master",
            scope = ScopeType.INHERIT,
            paramLabel = "URL",
            description = "Where Spark runs. Default: local[*].")
    String master = "local[*]";

    @Override
    public Integer call() {
        throw new BadInput("Name a job: word-count, chain-ids, sequence or pipeline.");
    }

    @Override
    public void launch(Job job) throws Exception {
        if (!master.matches("local(\\[(\\*|[1-9]\\d*)(,\\s*\\d+)?])?|local-cluster\\[.+]|spark://.+:\\d+")) {
            throw new BadInput("--master " + master + " is not local, local[N] or spark://HOST:PORT.");
        }
        ClassLoader before = Thread.currentThread().getContextClassLoader();
        try (CompiledAnswer compiled = JobAnswers.compile(workspace(), job.answers(), mine)) {
            Thread.currentThread().setContextClassLoader(compiled.loader());
            LocalSpark.stop();
            job.run(conf(compiled));
        } catch (Exception e) {
            if (ExceptionUtils.indexOfType(e, NotStarted.class) >= 0) {
                String lessons = job.answers().stream()
                        .map(type -> JobAnswers.lesson(type).number())
                        .sorted()
                        .collect(joining(" and "));
                throw new BadInput("This job needs your answer to lesson " + lessons + ".", e);
            }
            throw e;
        } finally {
            Thread.currentThread().setContextClassLoader(before);
        }
    }

    private SparkConf conf(CompiledAnswer compiled) throws IOException {
        SparkConf conf = Settings.oneMachine()
                .setMaster(master)
                // With isolation, Spark makes a folder in the working directory and a class loader for each query.
                .set("spark.sql.artifact.isolation.enabled", "false");
        return master.matches("local(\\[.*)?")
                ? conf
                : conf.setIfMissing("spark.executor.extraClassPath", System.getProperty("java.class.path"))
                        .setJars(new String[] {compiled.jar().toUri().toString()});
    }
}
