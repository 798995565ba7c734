package dev.statekit.local;

import java.io.File;
import java.io.FileNotFoundException;
import java.io.FilterOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.FileChannel;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.RawLocalFileSystem;
import org.apache.hadoop.fs.permission.FsPermission;

/** Hadoop's raw local file system without the calls that start a process or need {@code winutils.exe}. */
final class RawJavaFileSystem extends RawLocalFileSystem {

    @Override
    protected OutputStream createOutputStreamWithMode(Path path, boolean append, FsPermission permission)
            throws IOException {
        OutputStream out = super.createOutputStreamWithMode(path, append, permission);
        if (!getConf().getBoolean(JavaFileSystem.SYNC, false)) {
            return out;
        }
        FileChannel file = FileChannel.open(pathToFile(path).toPath(), StandardOpenOption.WRITE);
        return new FilterOutputStream(out) {
            @Override
            public void write(byte[] bytes, int from, int length) throws IOException {
                out.write(bytes, from, length);
            }

            @Override
            public void close() throws IOException {
                try (file) {
                    out.close();
                    if (file.isOpen()) {
                        file.force(true);
                    }
                }
            }
        };
    }

    /** Files keep the permissions that the user's umask gives them. */
    @Override
    public void setPermission(Path path, FsPermission permission) {}

    @Override
    public void setOwner(Path path, String user, String group) {}

    @Override
    public FileStatus getFileStatus(Path path) throws IOException {
        File file = pathToFile(path);
        BasicFileAttributes attributes;
        try {
            attributes = Files.readAttributes(file.toPath(), BasicFileAttributes.class);
        } catch (FileSystemException e) {
            if (file.exists()) {
                throw e;
            }
            throw new FileNotFoundException("File " + path + " does not exist");
        }
        return new FileStatus(
                attributes.size(),
                attributes.isDirectory(),
                1,
                getDefaultBlockSize(path),
                attributes.lastModifiedTime().toMillis(),
                makeQualified(path));
    }

    @Override
    public FileStatus getFileLinkStatus(Path path) throws IOException {
        return getFileStatus(path);
    }

    @Override
    public FileStatus[] listStatus(Path path) throws IOException {
        FileStatus status = getFileStatus(path);
        if (!status.isDirectory()) {
            return new FileStatus[] {status};
        }
        String[] names = pathToFile(path).list();
        if (names == null) {
            throw new IOException("Cannot list " + path);
        }
        List<FileStatus> children = new ArrayList<>(names.length);
        for (String name : names) {
            try {
                // The three-part constructor keeps a colon in a name from being read as a scheme.
                children.add(getFileStatus(new Path(path, new Path(null, null, name))));
            } catch (FileNotFoundException e) {
                LOG.debug("{} was removed while its folder was listed", name, e);
            }
        }
        return children.toArray(FileStatus[]::new);
    }
}
