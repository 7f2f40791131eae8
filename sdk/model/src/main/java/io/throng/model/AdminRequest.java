package io.throng.model;

/**
 * A request to one of the game's {@link ServerWorld#adminPost admin routes}. Answer it once, on the world's thread, either in the
 * handler or later. After 10 s the caller is told that no answer came, and a later answer is ignored.
 */
public interface AdminRequest {
    /**
     * Reads the query of a GET, or the JSON object of a POST, as a record. Its components may have the same types as
     * {@link GameMode#defaultSettings settings}, and each must be given unless it is an {@code Optional} or a {@code List}.
     *
     * <p>If a field is missing, unknown or of the wrong type, or the record's constructor throws, the caller gets 400 and this method
     * throws. Call it in the handler itself, and let that exception pass.
     */
    <T extends Record> T read(Class<T> type);

    /** The body as text, for one that {@link #read} cannot describe. A body has at most 16 KiB. */
    String body();

    /** Answers 200, with a value as JSON: a record, a map, a list, text, a number or a boolean, nested in any way. */
    void answer(Object value);

    /** Answers with a status from 400 to 599, and the reason as the {@code error}. */
    void refuse(int status, String reason);

    /** Answers 500, and logs the cause as one of the game's exceptions. This suits the last argument of {@link World#offload}. */
    void fail(Throwable cause);
}
