package dev.statekit.harness.internals.picture;

/** A picture as a page of its own, which runs no script and loads nothing. */
public final class Page {
    private static final String TEMPLATE = """
            <!DOCTYPE html>
            <html lang="en">
            <meta charset="utf-8">
            <meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
            <meta name="viewport" content="width=device-width, initial-scale=1">
            <title>%1$s</title>
            <style>
            body { margin: 16px; font: 15px system-ui, sans-serif; color: #1f2328; background: #fff }
            h1, details { margin: 0 20px; font-size: inherit }
            svg { max-width: 100%%; height: auto }
            pre { white-space: pre-wrap; overflow-wrap: anywhere }
            </style>
            <h1>%1$s</h1>
            %2$s<details><summary>The report as text</summary><pre>%3$s</pre></details>
            </html>
            """;

    private Page() {}

    /** The title and the report are plain text. The picture is an element that a {@link Canvas} made. */
    public static String html(String title, String svg, String report) {
        return TEMPLATE.formatted(Canvas.escape(title), svg, Canvas.escape(report));
    }
}
