package dev.statekit.harness;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.statekit.harness.internals.codec.Codec;
import dev.statekit.harness.internals.value.Values;
import dev.statekit.harness.local.SparkLog;
import java.math.BigDecimal;
import java.sql.Timestamp;
import java.time.DayOfWeek;
import java.time.Instant;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.apache.spark.sql.Encoder;
import org.apache.spark.sql.Encoders;
import org.apache.spark.sql.catalyst.encoders.AgnosticEncoders;
import org.apache.spark.sql.catalyst.encoders.ExpressionEncoder;
import org.junit.jupiter.api.Test;

/** The in-memory engine's quick copies keep and lose exactly what Spark's serializers do. */
class CodecTest {

    public static class Rich {
        private String text = "initial";
        private Long boxed;
        private DayOfWeek day;
        private Instant instant;
        private Timestamp stamp;
        private byte[] bytes;
        private long[] numbers;
        private List<Ping> pings;
        private Set<String> names;
        private Map<String, List<Integer>> map;
        private int readOnly;
        private int hidden;

        public String getText() {
            return text;
        }

        public void setText(String text) {
            this.text = text;
        }

        public Long getBoxed() {
            return boxed;
        }

        public void setBoxed(Long boxed) {
            this.boxed = boxed;
        }

        public DayOfWeek getDay() {
            return day;
        }

        public void setDay(DayOfWeek day) {
            this.day = day;
        }

        public Instant getInstant() {
            return instant;
        }

        public void setInstant(Instant instant) {
            this.instant = instant;
        }

        public Timestamp getStamp() {
            return stamp;
        }

        public void setStamp(Timestamp stamp) {
            this.stamp = stamp;
        }

        public byte[] getBytes() {
            return bytes;
        }

        public void setBytes(byte[] bytes) {
            this.bytes = bytes;
        }

        public long[] getNumbers() {
            return numbers;
        }

        public void setNumbers(long[] numbers) {
            this.numbers = numbers;
        }

        public List<Ping> getPings() {
            return pings;
        }

        public void setPings(List<Ping> pings) {
            this.pings = pings;
        }

        public Set<String> getNames() {
            return names;
        }

        public void setNames(Set<String> names) {
            this.names = names;
        }

        public Map<String, List<Integer>> getMap() {
            return map;
        }

        public void setMap(Map<String, List<Integer>> map) {
            this.map = map;
        }

        public int getReadOnly() {
            return readOnly + hidden;
        }
    }

    public static class Priced {
        private BigDecimal price;

        public BigDecimal getPrice() {
            return price;
        }

        public void setPrice(BigDecimal price) {
            this.price = price;
        }
    }

    public record Pair(String left, long right) {}

    private static Rich full() {
        Rich rich = new Rich();
        rich.text = "naïve";
        rich.boxed = 7L;
        rich.day = DayOfWeek.FRIDAY;
        rich.instant = Instant.parse("1969-12-31T23:59:59.123456789Z");
        rich.stamp = Timestamp.from(Instant.parse("2026-03-02T12:00:00.123456789Z"));
        rich.bytes = new byte[] {1, 2};
        rich.numbers = new long[] {3, 4};
        rich.pings = Arrays.asList(Ping.at("a", 1), null);
        rich.names = new TreeSet<>(List.of("zebra", "apple", "mango", "kiwi"));
        rich.map = new LinkedHashMap<>();
        List.of("q", "b", "z", "a", "m", "c").forEach(key -> rich.map.put(key, List.of(1, 2)));
        rich.readOnly = 5;
        rich.hidden = 6;
        return rich;
    }

    private static <T> T throughSpark(Encoder<T> encoder, T value) {
        SparkLog.sendToFile();
        ExpressionEncoder<T> unbound = ExpressionEncoder.apply(AgnosticEncoders.agnosticEncoderFor(encoder));
        return unbound.resolveAndBind(unbound.resolveAndBind$default$1(), unbound.resolveAndBind$default$2())
                .createDeserializer()
                .apply(unbound.createSerializer().apply(value));
    }

    @Test
    void aCopyHasTheContentThatSparkGivesBack() {
        Encoder<Rich> encoder = Encoders.bean(Rich.class);
        Rich empty = new Rich();
        empty.text = null;
        for (Rich value : List.of(full(), empty)) {
            assertThat(Values.show(Codec.of(encoder).copy(value))).isEqualTo(Values.show(throughSpark(encoder, value)));
        }
    }

    @Test
    void collectionsComeBackAsTheKindsThatSparkGivesBack() {
        Encoder<Rich> encoder = Encoders.bean(Rich.class);
        Rich quick = Codec.of(encoder).copy(full());
        Rich spark = throughSpark(encoder, full());

        assertThat(quick.pings).hasSameClassAs(spark.pings);
        assertThat(quick.names).hasSameClassAs(spark.names);
        assertThat(quick.map).hasSameClassAs(spark.map);
    }

    @Test
    void aTimeThatSparkCannotStoreIsRefused() {
        // The two errors differ, which also proves that this bean takes the quick way.
        Rich never = new Rich();
        never.instant = Instant.MAX;

        assertThatThrownBy(() -> throughSpark(Encoders.bean(Rich.class), never))
                .hasMessageContaining("EXPRESSION_ENCODING_FAILED");
        assertThatThrownBy(() -> Codec.of(Encoders.bean(Rich.class)).copy(never))
                .isInstanceOf(ArithmeticException.class);
    }

    @Test
    void otherTypesGoThroughSpark() {
        Priced priced = new Priced();
        priced.price = new BigDecimal("1.5");

        assertThat(Codec.of(Encoders.bean(Priced.class)).copy(priced).price).isEqualTo("1.500000000000000000");
        assertThat(Codec.of(Encoders.javaSerialization(TreeSet.class)).copy(new TreeSet<>(List.of("a"))))
                .isEqualTo(Set.of("a"));
    }

    @Test
    void fieldsThatAreLostAreNamed() {
        assertThat(Codec.of(Encoders.bean(Rich.class)).losses())
                .containsExactly(
                        "Rich.readOnly has no public setter, so Spark loses it between batches.",
                        "Rich.hidden has no public getter, so Spark loses it between batches.");
    }

    @Test
    void aRecordIsRefusedWithTheReason() {
        assertThatThrownBy(() -> Codec.of(Encoders.bean(Pair.class)).copy(new Pair("a", 1)))
                .hasMessageContaining("it is a record");
    }
}
