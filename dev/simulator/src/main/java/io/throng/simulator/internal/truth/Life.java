package io.throng.simulator.internal.truth;

import io.throng.model.Condition;
import io.throng.simulator.internal.game.Sight;
import io.throng.simulator.internal.game.Subject;
import io.throng.simulator.internal.game.Variable;
import io.throng.simulator.internal.game.Witness;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** All that has happened to one actor on the server. Where a player is asked for, 0 is none. */
public final class Life {
    private Subject actor;
    private final int authority;
    private final List<List<Version>> versions = new ArrayList<>();
    private final List<List<Object>> clientWrites = new ArrayList<>();
    private final BitSet everOwners = new BitSet();
    private final Addresses addresses = new Addresses();
    private final Map<Integer, Integer> finishedPeriods = new HashMap<>();
    private final BitSet formerOwners = new BitSet();
    private int owningPlayer;
    private int handovers;
    private boolean isHidden;
    private int hidings;

    /** By player, how many of the {@link #hidings} it kept the actor through, less how often it lost the actor in a hand-over. */
    private final Map<Integer, Integer> spared = new HashMap<>();

    private boolean isPublished;
    boolean wasEverFavoured;

    @Nullable
    Life owner;

    boolean isAlive = true;
    boolean isBoosted;

    @Nullable
    Life carrier;

    int jumps;

    Life(Subject actor, int authority) {
        this.actor = actor;
        this.authority = authority;
        owningPlayer = authority;
        everOwners.set(authority);
        for (int variable = 0; variable < actor.variables().size(); variable++) {
            versions.add(new ArrayList<>());
            clientWrites.add(new ArrayList<>());
        }
    }

    /** The server's copy. */
    public Subject actor() {
        return actor;
    }

    /** Another engine has taken the world over, and this is its copy. */
    public void moveTo(Subject copy) {
        actor = copy;
    }

    public boolean isAlive() {
        return isAlive;
    }

    public int authority() {
        return authority;
    }

    public int owningPlayer() {
        return owningPlayer;
    }

    /** How often its owning player has changed. */
    public int handovers() {
        return handovers;
    }

    /** Whether a player has owned the actor before, and so may have made a call during that earlier period of ownership. */
    public boolean hasComeBackTo(int player) {
        return formerOwners.get(player);
    }

    /** The player on whom its Client RPCs run. */
    public int addressee() {
        return authority != 0 ? authority : owningPlayer;
    }

    /** How many times this player has stopped being its {@link #addressee}. */
    public int periodOf(int player) {
        return finishedPeriods.getOrDefault(player, 0);
    }

    public boolean isHeldBy(int player) {
        return authority == player || owningPlayer == player;
    }

    public boolean wasEverHeldBy(int player) {
        return everOwners.get(player);
    }

    public boolean existsFor(int player) {
        return isAlive && (!(actor.isPrivate() || isHidden) || isHeldBy(player));
    }

    public boolean isHidden() {
        return isHidden;
    }

    public boolean isHiddenFrom(int player) {
        return isHidden && !isHeldBy(player);
    }

    /** How often it has been hidden. */
    public int hidings() {
        return hidings;
    }

    /** How often it has become hidden from this player. */
    public int lossesOf(int player) {
        return hidings - spared.getOrDefault(player, 0);
    }

    /** Whether the last tick ended with the actor in everyone's sight. */
    public boolean isPublished() {
        return isPublished;
    }

    /** How many periods in which it was hidden from this player have ended. */
    public int endedLossesOf(int player) {
        return lossesOf(player) - (isHiddenFrom(player) ? 1 : 0);
    }

    /** Whether it has ever been boosted or ridden on, either of which can put it in a foreground whatever its rank. */
    public boolean wasEverFavoured() {
        return wasEverFavoured;
    }

    /** The clients that have a role toward it. */
    public BitSet holders() {
        var holders = new BitSet();
        holders.set(authority);
        holders.set(owningPlayer);
        holders.clear(0);
        return holders;
    }

    /** Whether {@code other} is this actor, or owns it directly or through other actors. */
    public boolean isUnder(Life other) {
        return equals(other) || (owner != null && owner.isUnder(other));
    }

    public boolean isBoosted() {
        return isBoosted;
    }

    public Addresses addresses() {
        return addresses;
    }

    /** What it rides on. */
    public Optional<Life> carrier() {
        return Optional.ofNullable(carrier);
    }

    /** Whether {@code other} is this actor, or carries it directly or through other actors. */
    public boolean isOn(Life other) {
        return equals(other) || (carrier != null && carrier.isOn(other));
    }

    /** How many actors are beneath it. */
    public int depth() {
        return carrier == null ? 0 : 1 + carrier.depth();
    }

    /** How often it, or something that carried it, has been teleported or has got into or out of a seat. */
    public int jumps() {
        return jumps;
    }

    /** The side that writes this variable. */
    public int writerOf(Variable variable) {
        return variable.hasClientAuthority() ? authority : Witness.SERVER;
    }

    /** Oldest first. */
    public List<Version> versions(Variable variable) {
        return versions.get(variable.index());
    }

    /** Whether what is seen is this version, or lies on the way from it to the next. */
    public boolean isAtOrJustAfter(Variable variable, int version, Object seen, Sight sight) {
        List<Version> all = versions(variable);
        Object value = all.get(version).value();
        return variable.shows(value, seen, sight)
                || (authority != 0
                        && version + 1 < all.size()
                        && variable.showsBetween(value, all.get(version + 1).value(), seen, sight));
    }

    /** Whether a client moves it, or moves anything that carries it. */
    public boolean isMovedByAClient() {
        return writerOf(actor.pose().orElseThrow()) != Witness.SERVER
                || (carrier != null && carrier.isMovedByAClient());
    }

    public Object latest(Variable variable) {
        List<Version> all = versions(variable);
        return all.get(all.size() - 1).value();
    }

    /** What its authoritative client has written to this variable, oldest first. The caller adds to it. */
    public List<Object> clientWrites(Variable variable) {
        return clientWrites.get(variable.index());
    }

    /** Whether {@code player} is entitled to the variable while {@code ownerThen} is the owning player. */
    public boolean shows(Variable variable, int player, int ownerThen) {
        if (actor.isPrivate() && player != authority && player != ownerThen) {
            return false;
        }
        return switch (variable.condition()) {
            case OWNER_ONLY -> player == ownerThen;
            case SKIP_OWNER -> player != ownerThen;
            case ALWAYS, INITIAL_ONLY -> true;
            case GROUP -> addresses.audience(variable).get(player);
        };
    }

    @Override
    public String toString() {
        return actor.toString();
    }

    void onTickEnd() {
        isPublished = !isHidden;
    }

    void setHidden(boolean hides) {
        if (hides && !isHidden) {
            hidings++;
            holders().stream().forEach(player -> spared.merge(player, 1, Integer::sum));
        }
        isHidden = hides;
    }

    /** Works out the owning player again, after any change to the tree of owners. */
    void followOwners() {
        Life root = this;
        while (root.owner != null) {
            root = root.owner;
        }
        if (root.authority != owningPlayer) {
            if (authority == 0) {
                finishedPeriods.merge(owningPlayer, 1, Integer::sum);
            }
            if (isHidden && owningPlayer != authority) {
                spared.merge(owningPlayer, -1, Integer::sum);
            }
            formerOwners.set(owningPlayer);
            owningPlayer = root.authority;
            handovers++;
            everOwners.set(owningPlayer);
            versions.forEach(all -> all.get(all.size() - 1).onOwner(owningPlayer));
        }
    }

    /** Works out who is entitled to what again, after any change of members or addresses. */
    void followTeams(int nextSerial) {
        addresses.followTeams(nextSerial);
        for (Variable variable : actor.variables()) {
            if (variable.condition() == Condition.GROUP) {
                List<Version> all = versions(variable);
                all.get(all.size() - 1).onMembers(addresses.audience(variable));
            }
        }
    }
}
