package io.throng.base.internal.bits;

/** Receives a range of an array. The caller reuses the array after the call returns. */
public interface ByteSink {
    void accept(byte[] bytes, int offset, int length);
}
