package io.throng.gateway.internal.web;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A file of the viewer or of the web client, with its media type. */
@SuppressWarnings("ArrayRecordComponent")
public record WebFile(String type, byte[] body) {
    /** The paths that may be served. No part of a path can be {@code ..}, so every path stays inside the root. */
    private static final Pattern PATH = Pattern.compile("/(?:viewer|src)(?:/[\\w-]{1,64}){1,4}\\.(html|js|css|svg)");

    private static final Map<String, String> TYPES =
            Map.of("html", "text/html", "js", "text/javascript", "css", "text/css", "svg", "image/svg+xml");

    /**
     * Returns null if there is no such file.
     *
     * @param root a folder to read in place of the copy in the jar
     */
    public static @Nullable WebFile read(@Nullable Path root, String path) throws IOException {
        Matcher name = PATH.matcher(path);
        try (InputStream in = name.matches() ? open(root, path.substring(1)) : null) {
            return in == null ? null : new WebFile(requireNonNull(TYPES.get(name.group(1))), in.readAllBytes());
        }
    }

    private static @Nullable InputStream open(@Nullable Path root, String path) throws IOException {
        if (root == null) {
            return WebFile.class.getResourceAsStream(path);
        }
        return Files.isRegularFile(root.resolve(path)) ? Files.newInputStream(root.resolve(path)) : null;
    }
}
