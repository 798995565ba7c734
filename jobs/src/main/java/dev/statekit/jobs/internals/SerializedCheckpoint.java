package dev.statekit.jobs.internals;

import dev.statekit.jobs.launch.Locations;
import java.io.ByteArrayInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.ObjectInputStream;
import java.io.ObjectStreamClass;
import java.nio.ByteBuffer;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.io.LZ4CompressionCodec;
import org.apache.spark.streaming.Time;
import org.apache.spark.streaming.rdd.MapWithStateRDDRecord;
import org.apache.spark.streaming.util.FileBasedWriteAheadLogSegment;
import org.apache.spark.streaming.util.WriteAheadLog;
import org.apache.spark.streaming.util.WriteAheadLogRecordHandle;
import org.apache.spark.streaming.util.WriteAheadLogUtils;
import scala.Tuple2;
import scala.jdk.javaapi.CollectionConverters;

/**
 * A word count's checkpoint as the first release left it, in Spark's own format. It is read without the classes of the
 * kit and the answers that it names.
 *
 * @param totals the state as Spark last saved it
 * @param lines the logged lines that are not in that state
 */
public record SerializedCheckpoint(Map<String, Long> totals, List<String> lines) {
    private static final String BLOCKS = "receivedBlockMetadata";
    private static final String DATA = "receivedData";

    /** The entries of the folder that make up such a checkpoint, if it has one. The state's folder is a UUID. */
    public static List<Path> partsIn(Path folder) throws IOException {
        try (Stream<Path> all = Files.isDirectory(folder) ? Files.list(folder) : Stream.empty()) {
            String named = "checkpoint-\\d+(\\.bk)?|" + BLOCKS + "|" + DATA;
            return all.filter(path -> path.getFileName().toString().matches(named) || holdsState(path))
                    .toList();
        }
    }

    private static boolean holdsState(Path path) {
        String[] names = path.toFile().list();
        return path.getFileName().toString().matches("[\\p{XDigit}-]{36}")
                && names != null
                && Stream.of(names).allMatch(name -> name.startsWith("rdd-"));
    }

    public static SerializedCheckpoint read(Path folder, JavaSparkContext spark) throws IOException {
        TreeMap<Long, Set<Path>> states = savedStates(folder, spark);
        if (states.isEmpty()) {
            return new SerializedCheckpoint(Map.of(), linesAfter(Long.MIN_VALUE, folder, spark));
        }
        Map<String, Long> totals = new HashMap<>();
        for (Path state : states.lastEntry().getValue()) {
            for (Object row : spark.checkpointFile(Locations.url(state)).collect()) {
                if (row instanceof MapWithStateRDDRecord<?, ?, ?> record) {
                    CollectionConverters.asJava(record.stateMap().getAll())
                            .forEachRemaining(entry -> put(entry._1(), entry._2(), totals));
                } else {
                    put(((Tuple2<?, ?>) row)._1(), ((Tuple2<?, ?>) row)._2(), totals);
                }
            }
        }
        return new SerializedCheckpoint(totals, linesAfter(states.lastKey(), folder, spark));
    }

    private static void put(Object word, Object state, Map<String, Long> totals) {
        if (!(word instanceof String text && state instanceof Number total)
                || totals.put(text, total.longValue()) != null) {
            throw new IllegalArgumentException("The answer's state was not one number for each word");
        }
    }

    /** Each graph names its saved states by batch time. Like Spark, this passes over a graph that is damaged. */
    private static TreeMap<Long, Set<Path>> savedStates(Path folder, JavaSparkContext spark) throws IOException {
        TreeMap<Long, Set<Path>> states = new TreeMap<>();
        IOException damage = new IOException("It has no file checkpoint-TIME");
        boolean anyRead = false;
        try (DirectoryStream<Path> graphs = Files.newDirectoryStream(folder, "checkpoint-*")) {
            for (Path graph : graphs) {
                try (InputStream in = Files.newInputStream(graph)) {
                    for (Object found : sift(new LZ4CompressionCodec(spark.getConf())
                            .compressedInputStream(in)
                            .readAllBytes())) {
                        if (found instanceof Tuple2<?, ?> pair
                                && pair._1() instanceof Time time
                                && pair._2() instanceof String state) {
                            states.computeIfAbsent(time.milliseconds(), none -> new HashSet<>())
                                    .add(within(folder, state));
                        }
                    }
                    anyRead = true;
                } catch (IOException e) {
                    damage = e;
                }
            }
        }
        if (!anyRead) {
            throw damage;
        }
        return states;
    }

    /** A record of the block log names a block that was stored, or a batch's time and the blocks that it got. */
    private static List<String> linesAfter(long time, Path folder, JavaSparkContext spark) throws IOException {
        Set<FileBasedWriteAheadLogSegment> blocks = new LinkedHashSet<>();
        Set<FileBasedWriteAheadLogSegment> inState = new HashSet<>();
        WriteAheadLog log = WriteAheadLogUtils.createLogForDriver(
                spark.getConf(), Locations.url(folder.resolve(BLOCKS)), spark.hadoopConfiguration());
        try {
            for (ByteBuffer record : (Iterable<ByteBuffer>) log::readAll) {
                byte[] bytes = new byte[record.remaining()];
                record.get(bytes);
                List<Object> found = sift(bytes);
                boolean saved = found.stream().anyMatch(each -> each instanceof Time at && at.milliseconds() <= time);
                for (Object each : found) {
                    if (each instanceof FileBasedWriteAheadLogSegment block) {
                        (saved ? inState : blocks).add(block);
                    }
                }
            }
        } finally {
            log.close();
        }
        blocks.removeAll(inState);
        List<String> lines = new ArrayList<>();
        for (FileBasedWriteAheadLogSegment block : blocks) {
            try (InputStream in = Files.newInputStream(within(folder.resolve(DATA), block.path()))) {
                in.skipNBytes(block.offset() + Integer.BYTES);
                byte[] bytes = in.readNBytes(block.length());
                if (bytes.length < block.length()) {
                    throw new EOFException(block.path() + " is cut short");
                }
                sift(bytes).forEach(line -> lines.add((String) line));
            }
        }
        return lines;
    }

    /** The last two names of a stored path, since the checkpoint may have moved. */
    private static Path within(Path folder, String stored) {
        String[] names = stored.split("/", -1);
        return folder.resolve(names[names.length - 2]).resolve(names[names.length - 1]);
    }

    /**
     * Java reads past an object whose class is missing, and still makes the objects inside it. So with all classes but
     * a few declared missing, this finds those few at any depth, and runs no other class's code. It also returns the
     * strings that are inside no object.
     */
    private static List<Object> sift(byte[] bytes) throws IOException {
        List<Class<?>> known =
                List.of(Time.class, Tuple2.class, FileBasedWriteAheadLogSegment.class, WriteAheadLogRecordHandle.class);
        List<Object> found = new ArrayList<>();
        ByteArrayInputStream rest = new ByteArrayInputStream(bytes);
        try (ObjectInputStream in = new ObjectInputStream(rest) {
            {
                enableResolveObject(true);
            }

            @Override
            protected Class<?> resolveClass(ObjectStreamClass type) throws ClassNotFoundException {
                return known.stream()
                        .filter(each -> each.getName().equals(type.getName()))
                        .findFirst()
                        .orElseThrow(ClassNotFoundException::new);
            }

            @Override
            protected Object resolveObject(Object made) {
                if (known.contains(made.getClass())) {
                    found.add(made);
                }
                return made;
            }
        }) {
            // Spark writes a one-byte reset after every hundred objects, so one may follow the last.
            while (rest.available() > 1) {
                found.add(in.readObject());
            }
        } catch (ClassNotFoundException expected) {
            // Thrown only once the outermost object has been read to its end.
        }
        return found;
    }
}
