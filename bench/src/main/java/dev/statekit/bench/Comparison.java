package dev.statekit.bench;

import java.math.BigDecimal;
import java.math.MathContext;
import java.text.DecimalFormat;
import java.text.DecimalFormatSymbols;
import java.util.Locale;

/** One row of the table. The ratio is always the kit's figure over the baseline's. */
record Comparison(String measure, double kit, double baseline, String unit, boolean atLeast, double target) {
    static final String HEADER = "| Measure | Statekit | Baseline | Ratio | Target | Met |\n|---|---|---|---|---|---|";

    static Comparison atLeast(double target, String measure, double kit, double baseline, String unit) {
        return new Comparison(measure, kit, baseline, unit, true, target);
    }

    static Comparison atMost(double target, String measure, double kit, double baseline, String unit) {
        return new Comparison(measure, kit, baseline, unit, false, target);
    }

    String row() {
        double ratio = kit / baseline;
        return "| "
                + String.join(
                        " | ",
                        measure,
                        round(kit) + " " + unit,
                        round(baseline) + " " + unit,
                        round(ratio),
                        (atLeast ? "at least " : "at most ") + round(target),
                        (atLeast ? ratio >= target : ratio <= target) ? "yes" : "no")
                + " |";
    }

    private static String round(double value) {
        return new DecimalFormat("#,##0.#####", DecimalFormatSymbols.getInstance(Locale.ROOT))
                .format(BigDecimal.valueOf(value).round(new MathContext(3)));
    }
}
