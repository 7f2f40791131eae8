package io.throng.simulator.internal.truth;

import io.throng.base.internal.counters.Counter;
import io.throng.model.Group;
import io.throng.simulator.internal.game.CallKind;
import io.throng.simulator.internal.game.Note;
import io.throng.simulator.internal.game.Pedals;
import io.throng.simulator.internal.game.Subject;
import io.throng.simulator.internal.game.Supply;
import io.throng.simulator.internal.game.Variable;
import io.throng.simulator.internal.game.Witness;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/** Everything that the game has done. Whoever acts on the world records it here. */
public final class Truth {
    private final Map<Long, Life> lives = new HashMap<>();
    private final List<Life> living = new ArrayList<>();
    private final List<Call> calls = new ArrayList<>();
    private final List<Shipment> shipments = new ArrayList<>();
    private final Map<String, List<Secret>> secretsByTag = new HashMap<>();
    private final List<Team> teams = new ArrayList<>();
    private final List<Input> inputs = new ArrayList<>();
    private final List<Attempt> attempts = new ArrayList<>();
    private final Map<Integer, String> bans = new HashMap<>();

    /** The values that everyone may be sent as this tick ends, unless it ends with their actor hidden. */
    private final List<Version> unpublished = new ArrayList<>();

    /** By player, the first actor with movement under its authority. */
    private final Map<Integer, Life> firstMovers = new HashMap<>();

    private int ticksEnded;

    public static String nameOf(int side) {
        return side == Witness.SERVER ? "the server" : "player " + side;
    }

    /** The caller goes on to {@link #record} a first value for each variable. */
    public Life spawn(Subject actor, int authority) {
        var life = new Life(actor, authority);
        lives.put(actor.id(), life);
        living.add(life);
        if (actor.pose().isPresent()) {
            firstMovers.putIfAbsent(authority, life);
        }
        return life;
    }

    public void destroy(Life life) {
        life.isAlive = false;
        living.remove(life);
        living.stream().filter(each -> life.equals(each.owner)).forEach(each -> each.owner = null);
        living.forEach(Life::followOwners);
    }

    public void setOwner(Life life, @Nullable Life owner) {
        life.owner = owner;
        living.forEach(Life::followOwners);
    }

    /** The server now has this value. */
    public void record(Life life, Variable variable, Object value) {
        var version = new Version(life, variable, value, ticksEnded);
        life.versions(variable).add(version);
        if (!life.isHidden()) {
            unpublished.add(version);
        }
        Supply.forEachText(value, text -> confide(text, version));
    }

    /** The actor that is the player's default viewpoint, unless that has ever had to pass to another. */
    Optional<Life> firstMoverOf(int player) {
        return Optional.ofNullable(firstMovers.get(player)).filter(Life::isAlive);
    }

    public void hide(Life life) {
        life.setHidden(true);
    }

    public void show(Life life) {
        life.setHidden(false);
        life.actor().variables().forEach(variable -> unpublished.addAll(recent(life, variable, -1)));
    }

    /** The values that a variable has had in this tick and the last {@code ticks}. For -1, that is only the present value. */
    public List<Version> recent(Life life, Variable variable, int ticks) {
        List<Version> all = life.versions(variable);
        int first = all.size() - 1;
        while (first > 0 && all.get(first).tick >= ticksEnded - ticks) {
            first--;
        }
        return all.subList(first, all.size());
    }

    /** The engine has published a tick. It publishes a client's moves late, so that may be with any of the last {@code delayTicks}. */
    public void endTick(int delayTicks) {
        for (Life life : living) {
            if (life.hidings() > 0
                    && life.authority() != 0
                    && life.actor().pose().isPresent()) {
                for (Version move :
                        recent(life, life.actor().pose().orElseThrow(), life.isMovedByAClient() ? delayTicks : -1)) {
                    move.onOwner(life.owningPlayer());
                    move.onTickEnd();
                }
            }
        }
        ticksEnded++;
        for (Version version : unpublished) {
            version.onTickEnd();
        }
        unpublished.clear();
        living.forEach(Life::onTickEnd);
    }

    /** Records that this text may reach only the players to whom the secret is visible. */
    public void confide(String text, Secret secret) {
        secretsByTag
                .computeIfAbsent(text.substring(0, Supply.TAG_CHARS), tag -> new ArrayList<>())
                .add(secret);
    }

    /** The values and calls that hold the text which starts with this tag. */
    public List<Secret> secretsWith(String tag) {
        return secretsByTag.getOrDefault(tag, List.of());
    }

    /** Records a teleport, or a change of seat: the actor is now at this pose, or in this seat on {@code carrier}, with its riders. */
    public void jump(Life life, Object place, @Nullable Life carrier) {
        step(life, place, carrier);
        living.stream().filter(each -> each.isOn(life)).forEach(each -> each.jumps++);
    }

    /** Records that the actor is now at this place, which may be on another base, without a jump. */
    public void step(Life life, Object place, @Nullable Life carrier) {
        record(life, life.actor().pose().orElseThrow(), place);
        life.carrier = carrier;
        if (carrier != null) {
            carrier.wasEverFavoured = true;
        }
    }

    public void setBoosted(Life life, boolean isBoosted) {
        life.isBoosted = isBoosted;
        life.wasEverFavoured |= isBoosted;
    }

    public void addTeam(Group group) {
        teams.add(new Team(group));
    }

    public List<Team> teams() {
        return teams;
    }

    public void setMember(Team team, int player, boolean isMember) {
        if (team.members.get(player) != isMember) {
            team.members.set(player, isMember);
            // A destroyed actor's last values can still be on their way.
            lives.values().forEach(life -> life.followTeams(calls.size()));
        }
    }

    public void address(Life life, Variable variable, @Nullable Team team) {
        life.addresses().set(variable, team);
        life.followTeams(calls.size());
    }

    public void addressCalls(Life life, @Nullable Team team) {
        life.addresses().setForCalls(team);
        life.followTeams(calls.size());
    }

    /** Makes up a new input. */
    public Input input(int side, Life kart, RandomGenerator random) {
        var pedals = new Pedals(
                inputs.size() + 1, random.nextInt(-40, 41), random.nextInt(-40, 41), random.nextInt(-180, 180));
        var input = new Input(pedals, side, kart);
        inputs.add(input);
        return input;
    }

    public Optional<Input> findInput(Pedals pedals) {
        return pedals.serial() > 0 && pedals.serial() <= inputs.size()
                ? Optional.of(inputs.get(pedals.serial() - 1)).filter(input -> input.pedals.equals(pedals))
                : Optional.empty();
    }

    public Attempt attempt(Counter counter, Supplier<Attempt.Fate> fate) {
        var attempt = new Attempt(attempts.size(), counter, fate);
        attempts.add(attempt);
        return attempt;
    }

    public Attempt findAttempt(int number) {
        return attempts.get(number);
    }

    /** The reason for each banned account. The caller may change the map. */
    public Map<Integer, String> bans() {
        return bans;
    }

    public Call call(CallKind kind, int caller, Life target, String text, @Nullable Life crate) {
        var call = new Call(
                calls.size(),
                kind,
                caller,
                target,
                text,
                crate,
                target.handovers(),
                target.hidings(),
                target.endedLossesOf(caller));
        calls.add(call);
        return call;
    }

    public Optional<Call> findCall(int serial) {
        return serial >= 0 && serial < calls.size() ? Optional.of(calls.get(serial)) : Optional.empty();
    }

    public Call callOf(Note note) {
        return findCall(note.serial()).orElseThrow();
    }

    /** Also finds an actor that has been destroyed. */
    public Optional<Life> find(long actorId) {
        return Optional.ofNullable(lives.get(actorId));
    }

    /** Oldest first. */
    public List<Life> living() {
        return living;
    }

    /** The transfers that are not yet known to have ended well. */
    public List<Shipment> shipments() {
        return shipments;
    }
}
