package io.throng.protocol.internal.codes;

/** Takes pairs, each with its context. */
public interface PairSink {
    void add(int context, int first, int second);
}
