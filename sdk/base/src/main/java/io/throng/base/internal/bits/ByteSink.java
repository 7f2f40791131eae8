package io.throng.base.internal.bits;

/** Takes a stretch of an array, which is reused once the call returns. */
public interface ByteSink {
    void accept(byte[] bytes, int offset, int length);
}
