package io.throng.admin.internal.http;

import java.util.function.BiConsumer;

/** Answers every path under one prefix. It runs on one of the port's threads. */
public interface Subtree {
    default boolean needsKey() {
        return true;
    }

    /**
     * @param target what follows the prefix, with the query if there is one
     * @param headers sets a header of the response
     */
    Reply answer(String method, String target, byte[] body, BiConsumer<String, String> headers);
}
