package dev.statekit.workshop.run;

import dev.statekit.jobs.launch.Job;
import java.util.List;
import org.apache.spark.SparkConf;

/** The base of the {@code kit run} commands that are not yet in the jobs module. */
abstract class JobCommand extends Job {
    String master = "";

    abstract List<String> lessons();

    abstract void run(Answers answers) throws Exception;

    @Override
    public final List<Class<?>> answers() {
        return JobAnswers.LESSONS.keySet().stream()
                .filter(type -> lessons().contains(JobAnswers.LESSONS.get(type)))
                .toList();
    }

    @Override
    public final void run(SparkConf conf) throws Exception {
        master = conf.get("spark.master");
        run(new Answers(conf.setIfMissing("spark.sql.shuffle.partitions", "4")));
    }

    record Answers(SparkConf sparkConf) {
        <T> T of(String number, Class<T> type) {
            return answer(type);
        }
    }
}
