#pragma GCC diagnostic ignored "-Wmisleading-indentation"
#include <stdlib.h>
#include <string.h>
#include "interpreter/machine.h"
#include "base/text.h"
struct Machine { Arena *a; const Compiled *c; ARRAY(Region*) r; ProgramRecord p; LaunchOutcome o; LaunchReport rep;};
Machine *machine_new(const Compiled *c, MachineOptions o, SourceLine *at, Error *e){(void)o,(void)at,(void)e; Machine*m=calloc(1,sizeof*m); m->a=arena_new(); m->c=c; return m;}
const Kernel *machine_find_kernel(Machine *m,int mod,const char*s){Kernel*k=ARENA_NEW(m->a,Kernel);k->name=k->symbol=s;k->module=mod;return k;}
Region *machine_allocate(Machine*m,int64_t size,void*mapped,const char*name,SourceLine l){Region*r=ARENA_NEW(m->a,Region);*r=(Region){.kind=mapped?REGION_MAPPED:REGION_DEVICE,.number=m->r.count,.address=mapped?(uint64_t)mapped:((uint64_t)(0x10000+m->r.count)<<40)+(1ull<<39),.size=size,.bytes=mapped?mapped:calloc(1,size),.allocated=l,.name=name?name:"array"};ARRAY_PUSH(m->a,m->r,r);return r;}
Region *machine_find_variable(Machine*m,int mod,const char*s){for(int i=0;i<m->r.count;i++)if(m->r.items[i]->symbol&&!strcmp(m->r.items[i]->symbol,s))return m->r.items[i];Region*r=machine_allocate(m,16,0,s,(SourceLine){0});r->symbol=s;r->module=mod;r->kind=REGION_VARIABLE;return r;}
void machine_map_variable(Machine*m,Region*r,void*b);
void machine_map_variable(Machine*m,Region*r,void*b){(void)m;r->size=4;r->bytes=b;r->address=(uint64_t)b;r->kind=REGION_MAPPED;}
void machine_release(Machine*m,Region*r,SourceLine l){(void)m;r->bytes=0;r->freed=l;}
int machine_region_count(const Machine*m){return m->r.count;}
Region*machine_region(Machine*m,int n){return m->r.items[n];}
Region*machine_region_at(Machine*m,uint64_t a,int64_t*o){for(int i=m->r.count-1;i>=0;i--){Region*r=m->r.items[i];*o=a-r->address;if(r->kind==REGION_MAPPED?a-r->address<(uint64_t)r->size:a>>40==r->address>>40)return r;}return 0;}
void machine_transfer(Machine*m,const Transfer*t){(void)m;for(int64_t i=0;i<(t->rows?t->rows:1);i++){char*to=(t->to.region?(char*)t->to.region->bytes+t->to.offset:(char*)t->to.host)+i*t->to.pitch;if(t->kind==LAUNCH_FILL)memset(to,t->fill,t->size);else memmove(to,(t->from.region?(char*)t->from.region->bytes+t->from.offset:(char*)t->from.host)+i*t->from.pitch,t->size);}}
const LaunchOutcome*machine_launch(Machine*m,const MachineLaunch*l){(void)l;m->o.report=&m->rep;return &m->o;}
bool machine_is_set(const Region*r,int64_t o,int64_t s){(void)r,(void)o,(void)s;return 1;}
void machine_add_fault(Machine*m,FindingKind k,bool w,const char*s,const SourceLine*l,int n){Fault f={.kind=k,.is_warning=w,.message=arena_strdup(m->a,s),.launch=-1,.cell=NO_CELL};memcpy(f.lines,l,n*sizeof*l);for(int i=0;i<m->p.faults.count;i++)if(m->p.faults.items[i].kind==k&&m->p.faults.items[i].lines[0].line==l->line)return;ARRAY_PUSH(m->a,m->p.faults,f);}
void machine_add_note(Machine*m,const char*s){if(m->p.notes.count<5)ARRAY_PUSH(m->a,m->p.notes,arena_strdup(m->a,s));}
void machine_add_print(Machine*m,int64_t b){(void)m,(void)b;}
const char*machine_line_text(Machine*m,SourceLine l){return arena_printf(m->a,"line %d",l.line);}
const char*machine_cell_text(Machine*m,const Region*r,int64_t o){return arena_printf(m->a,"%s[%d]",r->name,(int)o/4);}
Trace*machine_trace(Machine*m,Arena*a){Trace*t=ARENA_NEW(a,Trace);*t=(Trace){.backend=BACKEND_CPU,.device="CPU emulation",.counts_only=true,.program=&m->p};for(int i=0;i<m->c->sources.count;i++)ARRAY_PUSH(a,t->sources,m->c->sources.items[i].file);ARRAY_PUSH(a,t->launches,(Launch){.kernel="main",.blocks=1,.threads=1,.kind=LAUNCH_UNDRAWN});return t;}
void machine_free(Machine*m){(void)m;}
void machine_reset(Machine*m,MachineOptions o){(void)m,(void)o;}
int machine_kernel_count(const Machine*m){(void)m;return 0;}
const Kernel*machine_kernel(Machine*m,int i){(void)m,(void)i;return 0;}
void machine_describe(Machine*m,Region*r,ValueType t,BufferRole b){(void)m,(void)r,(void)t,(void)b;}
