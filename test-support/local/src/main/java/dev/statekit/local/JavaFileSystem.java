package dev.statekit.local;

import org.apache.hadoop.fs.LocalFileSystem;

/**
 * The {@code file:} scheme in pure Java, with no checksum files. It is a {@link LocalFileSystem} because RocksDB state
 * casts to one.
 *
 * <pre>{@code
 * conf.set("spark.hadoop.fs.file.impl", JavaFileSystem.class.getName());
 * }</pre>
 */
public final class JavaFileSystem extends LocalFileSystem {
    /** With this Hadoop setting, a file is on the disk once it is closed, and so before any commit names it. */
    public static final String SYNC = "statekit.sync";

    public JavaFileSystem() {
        super(new RawJavaFileSystem());
        setWriteChecksum(false);
        setVerifyChecksum(false);
    }
}
