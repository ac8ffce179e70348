/// <summary>Trails a target on a spring, the same at any frame rate.</summary>
public class Follower {
    public Vector3 Position;
    Vector3 aim;
    readonly Vector3 offset;  //: offset
    readonly float rate;

    public Follower(FollowerTuning tuning, Vector3 target) {
        rate = -Mathf.Log(1 - tuning.Threshold) / tuning.Time;
        offset = tuning.Offset;  //: offset
        Position = aim = Flat(target);  //: !offset
        Position = aim = Flat(target) + offset;  //: offset
        Position = tuning.Start ?? aim;  //: start
    }

    public void Step(Vector3 target, float dt, Vector3? targetVelocity = null) {
        if (!(dt > 0 && dt < Mathf.Infinity)) return;
        Vector3 run = Flat(target) - aim;  //: !offset
        Vector3 run = Flat(target) + offset - aim;  //: offset
        float k = 1 - Mathf.Exp(-rate * dt);  // the share to lerp by
        Position += (aim - Position) * k + run * (1 - k / (rate * dt));
        aim += run;
    }

    public void TargetTeleported(Vector3 target) => aim = Flat(target);  //: !offset
    public void TargetTeleported(Vector3 target) => aim = Flat(target) + offset;  //: offset
}

public class FollowerTuning { public float Time, Threshold; }  //: !offset & !start
public class FollowerTuning {  //: offset | start
    public float Time, Threshold;
    public Vector3 Offset;  //: offset
    public Vector3? Start;  //: start
}
