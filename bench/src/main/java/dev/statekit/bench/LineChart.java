package dev.statekit.bench;

import java.util.Arrays;
import java.util.List;
import java.util.Locale;

/** A few lines on linear axes that start at zero, as SVG. Each line has its name at its end. */
final class LineChart {
    private static final int LEFT = 70;
    private static final int RIGHT = 520;
    private static final int TOP = 40;
    private static final int BOTTOM = 290;

    private final String across;
    private final String up;
    private final int[] xs;
    private final StringBuilder svg = new StringBuilder();

    @SuppressWarnings("ArrayRecordComponent") // Lines are never compared.
    record Line(String name, String colour, double[] ys) {}

    LineChart(String across, String up, int[] xs) {
        this.across = across;
        this.up = up;
        this.xs = xs.clone();
    }

    String svg(List<Line> lines) {
        double highest = lines.stream()
                .flatMapToDouble(line -> Arrays.stream(line.ys))
                .max()
                .orElseThrow();
        double power = Math.pow(10, Math.floor(Math.log10(highest)));
        double step = highest / power > 5 ? 2 * power : highest / power > 2 ? power : power / 2;
        double top = Math.ceil(highest / step) * step;
        svg.setLength(0);
        add("<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 680 345' font-family='sans-serif' font-size='13'>");
        add("<rect width='680' height='345' fill='white'/>");
        add("<text x='20' y='22'>%s</text>", up);
        add("<text x='%d' y='333' text-anchor='middle'>%s</text>", (LEFT + RIGHT) / 2, across);
        for (int tick = 0; tick <= Math.round(top / step); tick++) {
            double y = y(tick * step, top);
            add("<path d='M%d %.1f H%d' stroke='#ddd'/>", LEFT, y, RIGHT);
            add("<text x='%d' y='%.1f' text-anchor='end'>%,.0f</text>", LEFT - 8, y + 4, tick * step);
        }
        for (int i = 0; i < xs.length; i++) {
            add("<text x='%.1f' y='%d' text-anchor='middle'>%,d</text>", x(i), BOTTOM + 20, xs[i]);
        }
        lines.forEach(line -> draw(line, top));
        add("</svg>");
        return svg.toString();
    }

    private void draw(Line line, double top) {
        StringBuilder points = new StringBuilder();
        for (int i = 0; i < xs.length; i++) {
            double y = y(line.ys[i], top);
            points.append(String.format(Locale.ROOT, "%.1f,%.1f ", x(i), y));
            add(
                    "<circle cx='%.1f' cy='%.1f' r='4' fill='%s'><title>%.0f</title></circle>",
                    x(i), y, line.colour, line.ys[i]);
        }
        double last = line.ys[xs.length - 1];
        add(
                "<polyline points='%s' fill='none' stroke='%s' stroke-width='2'/>",
                points.toString().strip(), line.colour);
        add(
                "<text x='%d' y='%.1f' fill='%s'>%s, %,.0f</text>",
                RIGHT + 10, y(last, top) + 4, line.colour, line.name, last);
    }

    private double x(int point) {
        return LEFT + (double) (RIGHT - LEFT) * xs[point] / xs[xs.length - 1];
    }

    private static double y(double value, double top) {
        return BOTTOM - (BOTTOM - TOP) * value / top;
    }

    @SuppressWarnings("AnnotateFormatMethod") // The annotation's library is not a dependency.
    private void add(String format, Object... values) {
        svg.append(String.format(Locale.ROOT, format, values)).append('\n');
    }
}
