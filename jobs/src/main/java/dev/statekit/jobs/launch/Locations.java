package dev.statekit.jobs.launch;

import java.nio.file.Path;
import java.util.Locale;
import java.util.Optional;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.spark.SparkConf;

/** Where Spark will take a path to be. It judges by settings, and contacts no store. */
public final class Locations {
    /** One letter is a drive, and a colon with no slash is part of a name. */
    private static final String URL = "(?s)[a-zA-Z][\\w+.-]+:/.*";

    private Locations() {}

    /** Such as "file", "hdfs" or "s3a". */
    public static String scheme(SparkConf conf, String path) {
        if (path.matches(URL)) {
            return path.substring(0, path.indexOf(':')).toLowerCase(Locale.ROOT);
        }
        Configuration hadoop = new Configuration();
        String key = FileSystem.FS_DEFAULT_NAME_KEY;
        FileSystem.setDefaultUri(hadoop, conf.get("spark.hadoop." + key, hadoop.get(key)));
        return FileSystem.getDefaultUri(hadoop).getScheme().toLowerCase(Locale.ROOT);
    }

    /** A local path as Spark must be told it, whatever its default file system. */
    public static String url(Path path) {
        return new org.apache.hadoop.fs.Path(path.toUri()).toString();
    }

    /** For Spark's file readers, which take a path for a pattern. */
    public static String literal(String path) {
        return path.replaceAll("[*?\\[\\]{}\\\\]", "\\\\$0");
    }

    /** The path on this machine, unless it is in some other store. */
    public static Optional<Path> local(SparkConf conf, String path) {
        if (!scheme(conf, path).equals("file")) {
            return Optional.empty();
        }
        return Optional.of(Path.of(
                path.matches(URL) ? new org.apache.hadoop.fs.Path(path).toUri().getPath() : path));
    }
}
