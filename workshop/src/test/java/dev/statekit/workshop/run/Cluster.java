package dev.statekit.workshop.run;

import dev.statekit.workshop.KitRun;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** A standalone Spark cluster on loopback: a master, and two workers with one core each. */
final class Cluster implements AutoCloseable {
    /** What a real cluster would not have, so that a jar which needs any of it fails here too. */
    private static final String NOT_SPARKS =
            "(statekit|picocli|fastcsv|junit|jqwik|assertj|archunit|opentest|jspecify|surefire).*";

    private final Path home;
    private final List<Child> daemons = new ArrayList<>();
    private String url = "local[2]";

    Cluster(Path home) {
        this.home = home;
    }

    /** Lays out Spark's home. Until the cluster is started, jobs are submitted to local mode. */
    Cluster install() throws IOException {
        Path jars = Files.createDirectories(home.resolve("jars"));
        Files.createFile(home.resolve("RELEASE"));
        for (String entry : System.getProperty("java.class.path").split(File.pathSeparator, -1)) {
            Path jar = Path.of(entry);
            if (Files.isRegularFile(jar) && !jar.getFileName().toString().matches(NOT_SPARKS)) {
                Files.createSymbolicLink(jars.resolve(jar.getFileName()), jar);
            }
        }
        return this;
    }

    void start() throws IOException, InterruptedException {
        install();
        Child master = daemon("master.Master", "--host", "127.0.0.1", "--port", "0", "--webui-port", "0");
        url = master.await("Starting Spark master at (spark://\\S+)").group(1);
        for (String name : List.of("a", "b")) {
            daemon(
                    "worker.Worker",
                    "--host",
                    "127.0.0.1",
                    "--webui-port",
                    "0",
                    "--cores",
                    "1",
                    "--memory",
                    "1g",
                    "--work-dir",
                    home + "/" + name,
                    url);
        }
        master.await("Registering worker");
        master.await("Registering worker");
    }

    String url() {
        return url;
    }

    /** SIGKILL for this executor, which is its worker's only child. The worker then starts another. */
    void kill(String application, String executor) {
        int worker = Files.exists(home.resolve("a").resolve(application).resolve(executor)) ? 1 : 2;
        daemons.get(worker).process.children().forEach(ProcessHandle::destroyForcibly);
    }

    /** Starts the class that the {@code spark-submit} script starts. */
    Child submit(Path jar, List<String> job) throws IOException {
        List<String> arguments = new ArrayList<>(List.of("--master", url));
        for (String setting : List.of(
                "spark.driver.host=127.0.0.1",
                "spark.ui.enabled=false",
                "spark.executor.extraJavaOptions=-XX:TieredStopAtLevel=1")) {
            arguments.addAll(List.of("--conf", setting));
        }
        SmallData.inForce().forEach(setting -> arguments.addAll(List.of("--conf", setting)));
        arguments.add(jar.toString());
        arguments.addAll(job);
        return java("SparkSubmit", arguments);
    }

    private Child daemon(String type, String... arguments) throws IOException {
        Child daemon = java(type, List.of(arguments));
        daemons.add(daemon);
        return daemon;
    }

    private Child java(String type, List<String> arguments) throws IOException {
        List<String> command = new ArrayList<>(List.of(
                System.getProperty("java.home") + "/bin/java",
                "@" + KitRun.CHECKOUT.root().resolve(".mvn/spark.args"),
                "@" + KitRun.CHECKOUT.root().resolve(".mvn/checks.args"),
                "-Dspark.master.rest.enabled=false",
                "-cp",
                home + "/jars/*",
                "org.apache.spark.deploy." + type));
        command.addAll(arguments);
        ProcessBuilder builder = new ProcessBuilder(command).directory(home.toFile());
        builder.environment()
                .putAll(Map.of(
                        "SPARK_HOME",
                        home.toString(),
                        "SPARK_SCALA_VERSION",
                        "2.13",
                        "SPARK_LOCAL_IP",
                        "127.0.0.1",
                        "SPARK_LOCAL_DIRS",
                        home + "/local"));
        return new Child(builder);
    }

    @Override
    public void close() {
        daemons.forEach(Child::close);
    }
}
