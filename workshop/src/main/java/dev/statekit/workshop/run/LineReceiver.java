package dev.statekit.workshop.run;

import dev.statekit.harness.internals.DStreamCheckpoints;
import dev.statekit.jobs.cli.BadInput;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.net.UnknownHostException;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.spark.SparkConf;
import org.apache.spark.SparkEnv;
import org.apache.spark.storage.StorageLevel;
import org.apache.spark.streaming.receiver.Receiver;
import org.jspecify.annotations.Nullable;

/**
 * Reads lines from a socket or from standard input. Unlike Spark's socket receiver, it has each piece in the write-ahead
 * log before it reads the next, and says when the input ends. It takes its settings from Spark's, since a checkpoint
 * would keep its fields from the first run.
 */
final class LineReceiver extends Receiver<String> {
    static final String SOCKET = "spark.statekit.socket";
    static final String CHECKPOINT = "spark.statekit.checkpoint";
    /** Errors are a receiver's only way to tell the driver anything. */
    static final String ENDED = "The input has ended.";

    static final String UNREACHABLE = "Cannot connect to ";
    static final String UNREADABLE = "Cannot read on: ";

    private static final long serialVersionUID = 1L;
    private static final int LONGEST_LINE = 10_000_000;
    private static final int CONNECT_MILLIS = 10_000;

    private transient @Nullable Socket socket;

    LineReceiver() {
        super(StorageLevel.MEMORY_AND_DISK_SER());
    }

    @Override
    public void onStart() {
        SparkConf conf = SparkEnv.get().conf();
        Socket connection = new Socket();
        socket = connection;
        Thread thread = new Thread(() -> receive(conf, connection), "line-receiver");
        thread.setDaemon(true);
        thread.start();
    }

    @Override
    public void onStop() {
        org.apache.commons.io.IOUtils.closeQuietly(socket);
    }

    private void receive(SparkConf conf, Socket connection) {
        String address = conf.get(SOCKET, "");
        try {
            if (!address.isEmpty()) {
                InetSocketAddress peer = address(address);
                connection.connect(new InetSocketAddress(peer.getHostString(), peer.getPort()), CONNECT_MILLIS);
            }
        } catch (IOException e) {
            String why = e instanceof UnknownHostException ? "there is no such host" : e.getMessage();
            tell(
                    UNREACHABLE + address + ": " + why + ". Start a server first, as with `nc -lk "
                            + address(address).getPort() + "`, or leave out --socket and type the lines here.",
                    e);
            return;
        }
        try {
            // Spark ignores the write-ahead log of a job that died before its first checkpoint.
            while (DStreamCheckpoints.latestTime(Path.of(conf.get(CHECKPOINT))).isEmpty() && !isStopped()) {
                Thread.sleep(10);
            }
            InputStream bytes = address.isEmpty() ? System.in : connection.getInputStream();
            read(new InputStreamReader(bytes, StandardCharsets.UTF_8.newDecoder()));
            tell(ENDED, null);
        } catch (CharacterCodingException e) {
            tell(UNREADABLE + "the input is not UTF-8. The lines that came with the bad bytes are not counted.", e);
        } catch (IOException e) {
            tell(UNREADABLE + e.getMessage(), e);
        } catch (Exception e) {
            tell("Spark could not store the lines: " + e, e);
        }
    }

    private void read(Reader text) throws IOException {
        char[] buffer = new char[1 << 20];
        StringBuilder unfinished = new StringBuilder();
        boolean first = true;
        for (int length = text.read(buffer); length >= 0; length = text.read(buffer)) {
            int from = first && buffer[0] == '\uFEFF' ? 1 : 0;
            first = false;
            String piece = new String(buffer, from, length - from);
            int end = Math.max(piece.lastIndexOf('\n'), piece.lastIndexOf('\r')) + 1;
            if (end > 0) {
                keep(unfinished.append(piece, 0, end));
                unfinished.setLength(0);
            }
            if (unfinished.append(piece, end, piece.length()).length() > LONGEST_LINE) {
                throw new IOException(String.format(Locale.ROOT, "a line has more than %,d characters.", LONGEST_LINE));
            }
        }
        keep(unfinished);
    }

    private void keep(CharSequence lines) {
        if (!lines.isEmpty()) {
            try {
                store(lines.toString().lines().iterator());
            } catch (Exception e) {
                // Scala throws checked exceptions unannounced, and a full disk is not bad input.
                throw new IllegalStateException(e);
            }
        }
    }

    private void tell(String message, @Nullable Exception cause) {
        if (!isStopped()) {
            reportError(message, cause);
        }
    }

    static InetSocketAddress address(String text) {
        Matcher parts = Pattern.compile("\\[?([^\\s/\\[\\]]+)]?:(\\d{1,5})").matcher(text);
        int port = parts.matches() ? Integer.parseInt(parts.group(2)) : 0;
        if (port < 1 || port > 65_535) {
            throw new BadInput("--socket " + text + " is not HOST:PORT, as in localhost:9999.");
        }
        return InetSocketAddress.createUnresolved(parts.group(1), port);
    }
}
