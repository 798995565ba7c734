package dev.statekit.delta;

import io.delta.storage.HDFSLogStore;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.nio.file.FileAlreadyExistsException;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;

/**
 * Delta's usual log store, which also tells the running {@link Writer} of each read and commit, and so lets it stop
 * there. {@link LocalDelta#newSession()} installs it:
 *
 * <pre>{@code
 * conf.set("spark.delta.logStore.file.impl", SteppingLogStore.class.getName());
 * }</pre>
 */
public final class SteppingLogStore extends HDFSLogStore {
    private static final Pattern COMMIT = Pattern.compile("\\d{20}\\.json");
    private static final Pattern OPERATION = Pattern.compile("\"operation\":\"([^\"]*)\"");

    public SteppingLogStore(Configuration conf) {
        super(conf);
    }

    @Override
    public Iterator<FileStatus> listFrom(Path path, Configuration conf) throws IOException {
        Writer<?> writer = Writer.running();
        if (writer != null && writer.beginRead(table(path))) {
            writer.record(new Step.Read(writer.name(), writer.nameOf(table(path)), newestVersion(path, conf)));
        }
        return super.listFrom(path, conf);
    }

    @Override
    public void write(Path path, Iterator<String> actions, Boolean overwrite, Configuration conf) throws IOException {
        Writer<?> writer = Writer.running();
        if (writer == null || !isCommit(path)) {
            super.write(path, actions, overwrite, conf);
            return;
        }
        List<String> lines = new ArrayList<>();
        actions.forEachRemaining(lines::add);
        String table = writer.nameOf(table(path));
        writer.beginCommit();
        try {
            super.write(path, lines.iterator(), overwrite, conf);
        } catch (FileAlreadyExistsException e) {
            writer.record(new Step.Lost(writer.name(), table, version(path)));
            throw e;
        }
        writer.record(new Step.Committed(writer.name(), table, version(path), operation(lines)));
        writer.endCommit();
    }

    private long newestVersion(Path inLog, Configuration conf) throws IOException {
        long newest = -1;
        try {
            for (FileStatus file :
                    inLog.getFileSystem(conf).listStatus(inLog.getParent(), SteppingLogStore::isCommit)) {
                newest = Math.max(newest, version(file.getPath()));
            }
            return newest;
        } catch (FileNotFoundException e) {
            return -1;
        }
    }

    private static String operation(List<String> lines) {
        return lines.stream()
                .flatMap(line -> OPERATION.matcher(line).results())
                .findFirst()
                .map((MatchResult match) -> match.group(1))
                .orElse("commit");
    }

    private static boolean isCommit(Path path) {
        return COMMIT.matcher(path.getName()).matches();
    }

    private static long version(Path commit) {
        return Long.parseLong(commit.getName().substring(0, 20));
    }

    private static java.nio.file.Path table(Path inLog) {
        return java.nio.file.Path.of(inLog.getParent().getParent().toUri());
    }
}
