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

    public JavaFileSystem() {
        super(new RawJavaFileSystem());
        setWriteChecksum(false);
        setVerifyChecksum(false);
    }
}
