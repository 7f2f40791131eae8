package io.throng.loadtest.internal.trace;

import io.throng.base.internal.text.SetupException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * The {@code --trace} flags.
 *
 * @param columns the text of {@code --trace-columns}, which overrides any header, or null if it was not given
 * @param fps how many frame numbers make a second, whether or not the file lists every frame
 * @param unit of the positions: {@code m} or {@code cm}
 */
public record TraceOptions(Path file, @Nullable String columns, double fps, String unit) {
    public TraceOptions {
        if (!Double.isFinite(fps) || fps <= 0) {
            throw new SetupException("--trace-fps is " + fps + "; use the recording's frames a second, above 0");
        }
        if (!unit.equals("m") && !unit.equals("cm")) {
            throw new SetupException("--trace-unit is " + Problems.quote(unit) + "; use m or cm");
        }
        if (columns != null) {
            Columns.fromFlag(columns);
        }
    }

    double unitsPerMetre() {
        return unit.equals("cm") ? 100 : 1;
    }
}
