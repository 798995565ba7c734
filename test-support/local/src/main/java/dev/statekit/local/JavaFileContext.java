package dev.statekit.local;

import java.io.IOException;
import java.net.URI;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.StandardCopyOption;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.DelegateToFileSystem;
import org.apache.hadoop.fs.FileAlreadyExistsException;
import org.apache.hadoop.fs.Path;

/**
 * The {@code file:} scheme in pure Java for Hadoop's {@code FileContext}, through which checkpoints and Delta commit.
 * Unlike Hadoop's own, a rename that must not overwrite is exclusive between processes.
 *
 * <pre>{@code
 * conf.set("spark.hadoop.fs.AbstractFileSystem.file.impl", JavaFileContext.class.getName());
 * }</pre>
 */
public final class JavaFileContext extends DelegateToFileSystem {

    public JavaFileContext(URI uri, Configuration conf) throws IOException, URISyntaxException {
        super(uri, new RawJavaFileSystem(), conf, "file", false);
    }

    @Override
    public void renameInternal(Path source, Path target, boolean overwrite) throws IOException {
        RawJavaFileSystem files = (RawJavaFileSystem) fsImpl;
        java.nio.file.Path from = files.pathToFile(source).toPath();
        java.nio.file.Path to = files.pathToFile(target).toPath();
        if (!Files.isRegularFile(from)) {
            super.renameInternal(source, target, overwrite);
        } else if (overwrite) {
            // Hadoop's own file system may have left a checksum, and would find the new file corrupt by it.
            Files.deleteIfExists(to.resolveSibling("." + to.getFileName() + ".crc"));
            Files.move(from, to, StandardCopyOption.ATOMIC_MOVE);
        } else {
            // A move looks first and renames second, so two processes can both win. Making a link is one step.
            try {
                Files.createLink(to, from);
            } catch (java.nio.file.FileAlreadyExistsException e) {
                throw new FileAlreadyExistsException(target + " already exists");
            }
            Files.delete(from);
        }
    }

    @Override
    public int getUriDefaultPort() {
        return -1;
    }

    /** Local names may hold a colon, which Hadoop's default rule forbids. */
    @Override
    public boolean isValidName(String name) {
        return true;
    }
}
