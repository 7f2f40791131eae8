import io.throng.model.ActorTypes;
import io.throng.model.Admission;
import io.throng.model.ArrayProperty;
import io.throng.model.Connection;
import io.throng.model.DisconnectReason;
import io.throng.model.Drive;
import io.throng.model.Fallback;
import io.throng.model.GameMode;
import io.throng.model.Level;
import io.throng.model.Limit;
import io.throng.model.MapProperty;
import io.throng.model.MorpheusActor;
import io.throng.model.Movement;
import io.throng.model.MulticastRpc;
import io.throng.model.Property;
import io.throng.model.Reply;
import io.throng.model.ServerRequest;
import io.throng.model.ServerRpc;
import io.throng.model.ServerWorld;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;

/** The game of fair.test.js. Its players ask the server for whatever the tests need it to do. */
public final class Fair implements GameMode {
    enum Hat {
        @Fallback
        NONE,
        CAP,
        CROWN
    }

    record Outfit(Hat hat, int colour) {
        @Fallback
        static final Outfit PLAIN = new Outfit(Hat.NONE, 7);
    }

    record Basket(
            UUID id,
            @Limit(3) List<String> fruit,
            Map<Long, List<Hat>> hats,
            Optional<Integer> coins,
            Optional<String> note,
            List<Optional<Visitor>> friends) {}

    record Parcel(Optional<Outfit> gift) {}

    static final class Visitor extends MorpheusActor {
        final Movement movement = movement().clientAuthority();
        final Property<String> name = stringProperty("name", 32).level(Level.BACKGROUND);
        final Property<String> version = stringProperty("version", 128);
        final Property<String> news = stringProperty("news", 400);
        final Property<Outfit> outfit = recordProperty("outfit", Outfit.PLAIN).clientAuthority();
        final MapProperty<String, Basket> baskets = mapProperty("baskets", String.class, Basket.class, 8);
        final MapProperty<Hat, Long> prices = mapProperty("prices", Hat.class, Long.class, 3).clientAuthority();
        final ServerRequest<Basket, String> keep = serverRequest("keep", Basket.class, String.class, this::onKeep);
        final ServerRpc<String> drop = serverRpc("drop", String.class, baskets::remove);
        final ServerRequest<Outfit, Outfit> mirror = serverRequest("mirror", Outfit.class, Outfit.class, worn -> worn);
        final ServerRequest<String, Integer> order = serverRequest("order", String.class, Integer.class, this::onOrder);
        final ServerRpc<Boolean> hide = serverRpc("hide", Boolean.class, this::onHide);
        final ServerRpc<String> go = serverRpc("go", String.class, token -> serverWorld().travel(caller().orElseThrow(), token));
        final MulticastRpc<String> cried = multicastRpc("cried", String.class, text -> {}).within(20);
        final MulticastRpc<String> tolled = multicastRpc("tolled", String.class, text -> {}).toEveryone();
        final ServerRpc<String> cry = serverRpc("cry", String.class, text -> {
            cried.call(text);
            tolled.call(text);
        });

        private String onKeep(Basket basket) {
            baskets.put(basket.fruit().get(0), basket);
            return basket.id() + " " + basket.hats() + " " + basket.coins() + " " + basket.note();
        }

        private void onOrder(String when, Reply<Integer> reply) {
            switch (when) {
                case "later" -> world().after(Duration.ofMillis(700), () -> reply.send(42));
                case "refuse" -> reply.refuse();
                case "throw" -> throw new IllegalStateException("the test asked for this");
                default -> {}
            }
        }

        private void onHide(boolean isHidden) {
            if (isHidden) {
                serverWorld().hide(this);
            } else {
                serverWorld().show(this);
            }
        }
    }

    static final class Stall extends MorpheusActor {
        final Movement movement = movement();
        final Property<String> name = stringProperty("name", 32).level(Level.BACKGROUND);
        final Property<String> sign = stringProperty("sign", 32).level(Level.MIDGROUND);
        final ServerRpc<String> rename = serverRpc("rename", String.class, name::set).anyClient();

        Stall() {
            rankingWeight(0.25);
            maximumLevel(Level.BACKGROUND);
        }
    }

    /** Never spawned. It has the kinds of path that the other types lack, and the map of docs/web.md. */
    static final class Cart extends MorpheusActor {
        final Movement movement = movement();
        final ArrayProperty<Outfit> load = arrayProperty("load", Outfit.class, 2);
        final MapProperty<String, String> notes = mapProperty("notes", String.class, String.class, 4).stringLimit(64).clientAuthority();
        final Property<Parcel> parcel = recordProperty("parcel", new Parcel(Optional.empty()));
        final Drive<Outfit> steering = drive(Outfit.PLAIN, (input, seconds) -> {});
    }

    static final class Tent extends MorpheusActor {
        final Movement movement = movement();
        final Property<String> sign = stringProperty("sign", 32).level(Level.MIDGROUND);
        final ServerRpc<String> paint = serverRpc("paint", String.class, sign::set).anyClient();

        Tent() {
            maximumLevel(Level.MIDGROUND);
        }
    }

    @Override
    public void declare(ActorTypes types) {
        types.player(Visitor.class, Visitor::new).add(Stall.class, Stall::new).add(Tent.class, Tent::new).add(Cart.class, Cart::new);
    }

    @Override
    public void start(ServerWorld world) {
        world.spawn(Stall.class, stall -> {
            stall.name.set("pies");
            stall.sign.set("open");
        });
        world.spawn(Tent.class, tent -> tent.sign.set("fortunes"));
    }

    @Override
    public void admit(ServerWorld world, Admission request) {
        if (request.clientVersion().equals("0.9") || request.playerId().endsWith("pest")) {
            request.refuse("not you, with version " + request.clientVersion());
        } else {
            (request.playerId().endsWith("watcher") ? request.asSpectator() : request).accept();
        }
    }

    @Override
    public void join(ServerWorld world, Connection player) {
        player.player(Visitor.class).ifPresent(visitor -> {
            visitor.name.set(player.playerId());
            visitor.version.set(player.clientVersion());
            if (player.playerId().endsWith("heir")) {
                visitor.prices.put(Hat.CROWN, 1L);
            }
        });
    }

    @Override
    public void travelRefused(ServerWorld world, Connection player, DisconnectReason reason, String detail) {
        player.player(Visitor.class).ifPresent(visitor -> visitor.news.set(reason + ": " + detail));
    }
}
