package io.throng.model.internal.hosting;

import io.throng.base.internal.bits.BitReader;
import io.throng.model.Drive;

/** What the engine or a client can ask of an actor's {@link Drive}. */
public interface DriveHandle {
    /** On the server: takes the rest of a message from the driver, which the engine has checked is from its present spell. */
    void onInputs(BitReader inputs);

    /** On the server: the actor's owning connection has changed. */
    void onOwnerChanged();

    /** On a client: takes the rest of a message from the engine. */
    void onState(BitReader state);

    /** On a client: it has been the driver since this tick, and may have been so before. */
    void onSpell(int sinceTick);

    /** On a client: does the drive's part of a poll. Returns false once this client is not the driver. */
    boolean predict();
}
