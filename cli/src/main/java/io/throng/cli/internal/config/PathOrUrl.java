package io.throng.cli.internal.config;

import java.nio.file.Path;
import java.util.regex.Pattern;

/** The value of a setting that takes either a path or a URL. Only a path is resolved against the folder of the settings file. */
public record PathOrUrl(String text) {
    /** A bare HOST:PORT counts too, so that it is refused as a URL with no scheme instead of becoming a folder. */
    private static final Pattern URL = Pattern.compile("(?s).*://.*|(?i:https?):.*|[^/\\\\]*:\\d+/?");

    public boolean isUrl() {
        return URL.matcher(text).matches();
    }

    /** As a listing shows it. */
    @Override
    public String toString() {
        return isUrl() ? text : Path.of(text).toAbsolutePath().toString();
    }
}
