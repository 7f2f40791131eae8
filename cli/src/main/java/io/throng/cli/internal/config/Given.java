package io.throng.cli.internal.config;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A setting's value from a file or an environment variable.
 *
 * @param texts the value as it would follow the flag, with one text for each element of a list
 * @param origin the file and line, or the variable's name
 */
record Given(String key, List<String> texts, @Nullable Object value, String origin) {}
