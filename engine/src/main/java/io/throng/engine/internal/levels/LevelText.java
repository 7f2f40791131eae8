package io.throng.engine.internal.levels;

/** @param source what to call the file in messages */
public record LevelText(String source, String text) {
    public static final LevelText NONE = new LevelText("", "");
}
