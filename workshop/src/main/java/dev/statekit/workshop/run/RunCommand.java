package dev.statekit.workshop.run;

import picocli.CommandLine.Command;

/** {@code kit run}. */
@Command(
        name = "run",
        description = "Runs a lesson's answer as a real job.",
        subcommands = {
            WordCountCommand.class,
            ChainIdsCommand.class,
            SequenceCommand.class,
            PipelineCommand.class,
        })
public final class RunCommand {}
