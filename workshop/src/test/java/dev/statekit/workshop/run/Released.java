package dev.statekit.workshop.run;

import dev.statekit.workshop.KitRun;
import java.io.IOException;
import java.nio.file.Path;
import org.apache.commons.io.FileUtils;

/** What the first release's jobs stored. The README beside the data says how it was made. */
final class Released {
    private Released() {}

    static Path copy(String name, Path folder) throws IOException {
        Path kept = KitRun.CHECKOUT.root().resolve("workshop/src/test/resources/ecf23d9/jobs/" + name);
        FileUtils.copyDirectory(kept.toFile(), folder.resolve(name).toFile());
        return folder.resolve(name);
    }
}
