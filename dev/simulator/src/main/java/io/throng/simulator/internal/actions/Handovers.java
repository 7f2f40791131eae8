package io.throng.simulator.internal.actions;

import io.throng.simulator.internal.game.Kart;
import io.throng.simulator.internal.game.Pawn;
import io.throng.simulator.internal.stage.Move;
import io.throng.simulator.internal.stage.Stage;
import io.throng.simulator.internal.truth.Life;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

/** Changes who owns what. */
public final class Handovers {
    private final Stage stage;

    public Handovers(Stage stage) {
        this.stage = stage;
    }

    public List<Move> moves() {
        return List.of(
                new Move("give-to-player", 3, () -> give(life -> true, owner -> owner.actor() instanceof Pawn)),
                new Move(
                        "give-private",
                        2,
                        () -> give(life -> life.actor().isPrivate(), owner -> owner.owningPlayer() != 0)),
                new Move(
                        "give-kart",
                        1.5,
                        () -> give(life -> life.actor() instanceof Kart, owner -> owner.actor() instanceof Pawn)),
                new Move("give-to-actor", 2, () -> give(life -> true, owner -> true)),
                new Move(
                        "take-from-player",
                        2,
                        () -> give(life -> life.owningPlayer() != 0, owner -> owner.actor() instanceof Pawn)),
                Move.on("release", 3, () -> anyOwnable(life -> life.owningPlayer() != life.authority()), life -> {
                    stage.truth.setOwner(life, null);
                    life.actor().clearOwner();
                }));
    }

    private boolean give(Predicate<Life> gifts, Predicate<Life> owners) {
        Optional<Life> gift = anyOwnable(gifts);
        Optional<Life> owner = gift.flatMap(life -> stage.anyLife(each -> owners.test(each) && !each.isUnder(life)));
        if (owner.isPresent()) {
            stage.truth.setOwner(gift.orElseThrow(), owner.get());
            gift.orElseThrow().actor().setOwner(owner.get().actor());
        }
        return owner.isPresent();
    }

    private Optional<Life> anyOwnable(Predicate<Life> test) {
        return stage.anyLife(life -> test.test(life) && !Population.isFixture(life));
    }
}
