import io.throng.model.ActorTypes;
import io.throng.model.ClientRpc;
import io.throng.model.GameMode;
import io.throng.model.IntProperty;
import io.throng.model.MorpheusActor;
import io.throng.model.Movement;
import io.throng.model.Property;
import io.throng.model.ServerRpc;

/** The build that upgrade.test.js starts with. */
public final class OldForge implements GameMode {
    enum Hat {
        CAP,
        CROWN
    }

    static final class Smith extends MorpheusActor {
        final Movement movement = movement().clientAuthority();
        final Property<Hat> hat = enumProperty("hat", Hat.CAP).clientAuthority();
        final IntProperty blows = intProperty("blows", 0, 100_000);
        final IntProperty luck = intProperty("luck", 0, 9).initial(7);
        final ServerRpc<Integer> wave = serverRpc("wave", Integer.class, number -> {});
        final ClientRpc<Integer> rang = clientRpc("rang", Integer.class, number -> {});
        final ServerRpc<Integer> strike = serverRpc("strike", Integer.class, number -> {
            blows.set(blows.get() + 1);
            rang.call(number);
        });
    }

    @Override
    public void declare(ActorTypes types) {
        types.player(Smith.class, Smith::new);
    }

    @Override
    public boolean canBeTakenOver() {
        return true;
    }
}
