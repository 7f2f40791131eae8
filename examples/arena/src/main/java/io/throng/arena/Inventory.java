package io.throng.arena;

import io.throng.model.ArrayProperty;
import io.throng.model.Component;
import io.throng.model.Condition;
import io.throng.model.MorpheusActor;
import io.throng.model.ServerRpc;
import java.util.Optional;
import java.util.function.Consumer;

/** A player's items, in the order that they were found. */
public final class Inventory extends Component {
    public static final int SLOTS = 8;

    public record Use(Optional<Item> item) {}

    public final ArrayProperty<Optional<Item>> items =
            referenceArrayProperty("items", Item.class, SLOTS).only(Condition.OWNER_ONLY);

    public final ServerRpc<Use> use = serverRpc("use", Use.class, this::onUse);

    private final Consumer<Item.Kind> effect;

    Inventory(MorpheusActor actor, Consumer<Item.Kind> effect) {
        super(actor, "inventory");
        this.effect = effect;
    }

    /** Returns false if there is no room. */
    boolean give(Item.Kind kind, int charges) {
        if (items.size() == SLOTS) {
            return false;
        }
        items.add(Optional.of(actor().serverWorld().spawn(Item.class, item -> {
            item.kind.set(kind);
            item.charges.set(charges);
            item.setOwner(actor());
        })));
        return true;
    }

    void discardAll() {
        items.forEach(item -> item.ifPresent(actor().serverWorld()::destroy));
        items.clear();
    }

    private void onUse(Use request) {
        int slot = items.asList().indexOf(request.item());
        if (slot < 0 || request.item().isEmpty()) {
            return;
        }
        Item item = request.item().get();
        effect.accept(item.kind.get());
        item.charges.set(item.charges.get() - 1);
        if (item.charges.get() == 0) {
            items.remove(slot);
            actor().serverWorld().destroy(item);
        }
    }
}
