package io.throng.simulator.internal.game;

import io.throng.model.Disposable;
import io.throng.model.Drive;
import io.throng.model.IntProperty;
import io.throng.model.Level;
import io.throng.model.Movement;
import io.throng.model.Pose;
import io.throng.model.RotationAxes;

/** An actor that the server moves and a client drives. */
@Disposable
public final class Kart extends Subject {
    public final Drive<Pedals> drive;
    public final Variable gauge;

    private final IntProperty reading;

    Kart(int side, Witness witness, Build build) {
        super(side, witness, build);
        moving(RotationAxes.YAW).walkable().predicted();
        reading = intProperty("gauge", 0, 1_000_000);
        gauge = number("gauge", reading).predicted();
        number("fuel").at(Level.MIDGROUND);
        drive = drive(Pedals.IDLE, (pedals, seconds) -> {
                    step(pedals);
                    if (side == Witness.SERVER) {
                        witness.onStep(this, pedals);
                    }
                })
                .onCorrection(() -> witness.onMisprediction(side, this));
    }

    @Override
    public boolean isPredicting() {
        return drive.isPredicting();
    }

    private void step(Pedals pedals) {
        if (!pedals.equals(Pedals.IDLE)) {
            Movement movement = pose().orElseThrow().movement();
            Pose next = pedals.move(movement.pose());
            movement.moveTo(
                    next.position().x(), next.position().y(), next.position().z());
            movement.face(next.rotation().yaw());
            reading.set(pedals.wind(reading.get()));
        }
    }
}
