package io.throng.model.internal.hosting;

import io.throng.base.internal.bits.BitReader;
import io.throng.model.Drive;
import io.throng.model.internal.patches.Translation;
import io.throng.model.internal.values.Shape;

/** What the engine or a client can ask of an actor's {@link Drive}. */
public interface DriveHandle {
    /** On the server: reads the driver's inputs. The engine has checked that they are from the present period of ownership. */
    void onInputs(BitReader inputs);

    /** On the server: the actor's owning connection has changed. */
    void onOwnerChanged();

    /** On the server: the input that applies while there is no driver. */
    byte[] input();

    void restoreInput(byte[] encoded);

    /** On the server: the number of the driver's last input that has been applied or passed over, or 0. */
    int passedInput();

    /** On a new engine, once the actor has its driver: an input up to this number that arrives late is not applied again. */
    void resumeAfter(int number);

    /** On a client: stops predicting and converting, because the server's types are about to change. */
    void forgetServer();

    /** On a client: has the drive convert its inputs, because the server declares them differently. */
    void translate(Translation translation, Shape serversInput);

    /** On a client: reads the server's state from a message, after the actor's id, and corrects the prediction if it differs. */
    void onState(BitReader state);

    /** On a client: a new period of ownership began on this tick, so any input that the game set earlier is discarded. */
    void onNewPeriod(int sinceTick);

    /** On a client: does the drive's part of a poll. Returns false once this client is not the driver. */
    boolean predict();
}
