import io.throng.model.ActorTypes;
import io.throng.model.ClientRpc;
import io.throng.model.GameMode;
import io.throng.model.IntProperty;
import io.throng.model.MorpheusActor;
import io.throng.model.Movement;
import io.throng.model.Property;
import io.throng.model.ServerRpc;

/** The build that upgrade.test.js hands over to. Every type, member and constant of OldForge has another index here. */
public final class NewForge implements GameMode {
    enum Hat {
        HELMET,
        CAP,
        CROWN
    }

    static final class Anvil extends MorpheusActor {}

    static final class Smith extends MorpheusActor {
        final IntProperty heat = intProperty("heat", 0, 1000).initial(451);
        final IntProperty blows = intProperty("blows", -1, 1_000_000);
        final Movement movement = movement().clientAuthority();
        final Property<Hat> hat = enumProperty("hat", Hat.HELMET).clientAuthority();
        final ClientRpc<Integer> rang = clientRpc("rang", Integer.class, number -> {});
        final ServerRpc<Integer> strike = serverRpc("strike", Integer.class, number -> {
            blows.set(blows.get() + 1);
            rang.call(number);
        });
    }

    @Override
    public void declare(ActorTypes types) {
        types.add(Anvil.class, Anvil::new).player(Smith.class, Smith::new);
    }

    @Override
    public boolean canBeTakenOver() {
        return true;
    }
}
