package dev.statekit.jobs.stream;

import dev.statekit.jobs.cli.BadInput;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.StringReader;
import java.io.StringWriter;
import java.nio.charset.StandardCharsets;
import java.util.EnumSet;
import java.util.List;
import java.util.Properties;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.CreateFlag;
import org.apache.hadoop.fs.FileContext;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Options;
import org.apache.hadoop.fs.Path;

/** A folder of small text files, on any file system that Hadoop knows. */
public record Folder(Configuration conf, Path path) {
    public Folder child(String name) {
        return new Folder(conf, new Path(path, name));
    }

    public boolean has(String name) throws IOException {
        return files().exists(new Path(path, name));
    }

    /** What it holds, but for names that start with a dot or an underscore, which Spark and Delta pass over too. */
    public List<String> names() throws IOException {
        if (!files().exists(path)) {
            return List.of();
        }
        if (files().getFileStatus(path).isFile()) {
            throw new BadInput(path + " is a file, and must be a folder.");
        }
        return Stream.of(files().listStatus(path))
                .map(file -> file.getPath().getName())
                .filter(name -> !name.matches("[._].*"))
                .toList();
    }

    /** The names that are numbers, as in Spark's logs of batches. */
    public LongStream numbers() throws IOException {
        return names().stream().filter(name -> name.matches("\\d+")).mapToLong(Long::parseLong);
    }

    public String read(String name) throws IOException {
        try (InputStream in = files().open(new Path(path, name))) {
            return new String(in.readAllBytes(), StandardCharsets.UTF_8);
        }
    }

    /** A kill leaves the old text or the new. */
    public void write(String name, String text) throws IOException {
        Path draft = new Path(path, "." + name + ".tmp");
        FileContext context = FileContext.getFileContext(files().getUri(), conf);
        try (OutputStream out = context.create(
                draft, EnumSet.of(CreateFlag.CREATE, CreateFlag.OVERWRITE), Options.CreateOpts.createParent())) {
            out.write(text.getBytes(StandardCharsets.UTF_8));
        }
        context.rename(draft, new Path(path, name), Options.Rename.OVERWRITE);
    }

    Properties readProperties(String name) throws IOException {
        Properties properties = new Properties();
        properties.load(new StringReader(read(name)));
        return properties;
    }

    void write(String name, Properties properties) throws IOException {
        StringWriter text = new StringWriter();
        properties.store(text, null);
        write(name, text.toString());
    }

    /** Delta's VACUUM deletes whatever else is in a table, but for the {@code _checkpoints} that its guide suggests. */
    public void requireOutside(Folder other) throws IOException {
        String inner = address();
        String outer = other.address();
        if (inner.startsWith(outer) && !inner.startsWith(outer + "_checkpoint")) {
            throw new BadInput(path + (inner.equals(outer) ? " is the same folder as " : " is inside ") + other.path
                    + ". Each table and the checkpoint need a folder of their own. If they exist, move them apart.");
        }
    }

    /** The same for every spelling of the path, and through symbolic links. */
    private String address() throws IOException {
        Path full = files().makeQualified(path);
        return (files().getUri().getScheme().equals("file")
                        ? new Path(new File(full.toUri().getPath())
                                .getCanonicalFile()
                                .toURI())
                        : full)
                .toString()
                .replaceFirst("/?$", "/");
    }

    private FileSystem files() throws IOException {
        return path.getFileSystem(conf);
    }

    @Override
    public String toString() {
        return path.toString();
    }
}
