package io.throng.quiz;

import io.throng.model.ActorTypes;
import io.throng.model.ArrayProperty;
import io.throng.model.Component;
import io.throng.model.Fallback;
import io.throng.model.GameMode;
import io.throng.model.IntProperty;
import io.throng.model.Level;
import io.throng.model.MapProperty;
import io.throng.model.MorpheusActor;
import io.throng.model.Movement;
import io.throng.model.Property;
import io.throng.model.ServerRequest;
import java.util.List;
import java.util.Optional;

/** The first release's client. It has no crown, colours, mascots or cheers, and its limits are narrower. */
final class Version1 implements GameMode {
    enum Hat {
        @Fallback
        NONE,
        CAP,
        TOP_HAT
    }

    record Outfit(Hat hat) {}

    record Receipt(boolean isSold) {}

    record Question(String text, List<String> answers) {}

    record Board(Question question, Optional<String> rightAnswer) {}

    record Leader(String name, int score) {}

    static final class Show extends MorpheusActor {
        final Property<Board> board = recordProperty("board", new Board(new Question("", List.of()), Optional.empty()));
        final MapProperty<Hat, Integer> prices = mapProperty("prices", Hat.class, Integer.class, 8);
        final ArrayProperty<Leader> leaders = arrayProperty("leaders", Leader.class, 3);
    }

    static final class Contestant extends MorpheusActor {
        final Movement movement = movement().clientAuthority();
        final Property<String> name = stringProperty("name", 12).level(Level.BACKGROUND);
        final Property<Outfit> outfit =
                recordProperty("outfit", new Outfit(Hat.NONE)).level(Level.BACKGROUND);
        final IntProperty coins = intProperty("coins", 0, 999);
        final Shop shop = new Shop(this);
    }

    static final class Shop extends Component {
        final ServerRequest<Outfit, Receipt> buy =
                serverRequest("buy", Outfit.class, Receipt.class, order -> new Receipt(false));

        Shop(Contestant customer) {
            super(customer, "shop");
        }
    }

    @Override
    public void declare(ActorTypes types) {
        types.gameState(Show.class, Show::new).player(Contestant.class, Contestant::new);
    }

    @Override
    public String clientVersion() {
        return "1";
    }
}
