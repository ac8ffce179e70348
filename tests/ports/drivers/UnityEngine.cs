// A stand-in for the little of Unity that the port and its example use.
namespace UnityEngine
{
    public struct Vector2
    {
        public float x, y;
        public Vector2(float x, float y) { this.x = x; this.y = y; }
    }

    public struct Vector3
    {
        public float x, y, z;
        public Vector3(float x, float y, float z) { this.x = x; this.y = y; this.z = z; }
    }

    public struct Quaternion
    {
        public Vector3 eulerAngles;
        public static Quaternion Euler(float x, float y, float z) => new Quaternion { eulerAngles = new Vector3(x, y, z) };
    }

    public class Transform
    {
        public Vector3 position { get; set; }
        public Quaternion rotation { get; set; }
        public void SetPositionAndRotation(Vector3 at, Quaternion turned) { position = at; rotation = turned; }
    }

    public class MonoBehaviour { }

    public static class Time
    {
        public static float deltaTime => 1f / 64;
    }

    public static class Input
    {
        public static float GetAxisRaw(string axisName) => axisName == "Horizontal" ? 1 : 0;
    }
}
