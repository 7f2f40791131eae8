package io.throng.cli.internal.config;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A setting that a file or a variable gives.
 *
 * @param texts as a flag would have them, one for each time that it is repeated
 * @param origin the file and line, or the variable
 */
record Given(String key, List<String> texts, @Nullable Object value, String origin) {}
